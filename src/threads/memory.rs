//! How much memory the process may use. Only Linux says; elsewhere there is no known limit.

use std::fs;
use std::path::Path;

/// In bytes.
pub fn allowed() -> Option<u64> {
    allowed_under(Path::new("/"))
}

/// The least of the machine's memory, the process's own limits, and those of its control groups.
pub(super) fn allowed_under(root: &Path) -> Option<u64> {
    let read = |path: &Path| fs::read_to_string(root.join(path)).unwrap_or_default();
    let number_after = |text: &str, label: &str| {
        text.split_once(label)?.1.split_whitespace().next()?.parse::<u64>().ok()
    };
    let own = read(Path::new("proc/self/limits"));
    let mut limits = vec![
        number_after(&read(Path::new("proc/meminfo")), "MemTotal:").map(|kib| kib << 10),
        number_after(&own, "Max address space"),
        number_after(&own, "Max data size"),
    ];
    for line in read(Path::new("proc/self/cgroup")).lines() {
        let (mount, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        // A group is bound by all those above it.
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            limits.push(read(&Path::new(mount).join(group).join(file)).trim().parse().ok());
        }
    }
    limits.into_iter().flatten().min()
}
