//! How many threads an engine may use, and the two ways of using them.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::thread;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threads(NonZero<usize>);

impl Threads {
    pub const ONE: Threads = Threads(NonZero::<usize>::MIN);
    /// More than any machine has cores; each thread costs memory.
    const MOST: NonZero<usize> = NonZero::new(1024).unwrap();

    pub fn new(count: NonZero<usize>) -> Self {
        Self(count.min(Self::MOST))
    }

    /// One for each core that the process may use.
    pub fn all() -> Self {
        thread::available_parallelism().map_or(Self::ONE, Self::new)
    }

    pub fn get(self) -> usize {
        self.0.get()
    }

    /// Runs `work` on every thread, this one included. The copies must share their work out among
    /// themselves: a thread that the system refuses is simply done without.
    pub fn run<R: Send>(self, work: impl Fn() -> R + Sync) -> Vec<R> {
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
            let others: Vec<_> = (1..self.get()).map_while(spawn).collect();
            let mut results = vec![work()];
            results.extend(others.into_iter().map(|other| other.join().expect("no thread panics")));
            results
        })
    }

    /// Runs `work` on the jobs in parallel, and hands the results to `consume` in order, on this
    /// thread. Workers run only a few jobs ahead, so a slow consumer costs no memory. Each
    /// keeps an `M` of its own from job to job.
    pub fn map_in_order<M: Default, J, R: Send>(
        self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(&mut M, J) -> R + Sync,
        mut consume: impl FnMut(R) -> ControlFlow<()>,
    ) {
        // Each job gets a channel for its result, and those channels queue up in the jobs' order.
        let (queue, in_order) = mpsc::sync_channel((4 * self.get()).clamp(16, 64));
        let source = Mutex::new((jobs, Some(queue)));
        let take_job = || {
            let (jobs, queue) = &mut *source.lock().expect("no thread panics");
            let open = queue.take()?;
            let (sender, receiver) = mpsc::sync_channel(1);
            let job = jobs.next()?;
            open.send(receiver).ok()?;
            *queue = Some(open);
            Some((job, sender))
        };
        let worker = || {
            let mut memory = M::default();
            while let Some((job, sender)) = take_job() {
                _ = sender.send(work(&mut memory, job));
            }
        };
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
            if self == Self::ONE || (0..self.get()).map_while(spawn).count() == 0 {
                let jobs = &mut source.lock().expect("no thread panics").0;
                let mut memory = M::default();
                _ = jobs.map(|job| work(&mut memory, job)).try_for_each(consume);
            } else {
                _ = in_order.into_iter().flatten().try_for_each(&mut consume);
            }
        });
    }
}
