// A library must leave the allocator to its user, so this module is the binary's alone.
#[path = "cli/runtime/allocator.rs"]
mod allocator;

fn main() -> std::process::ExitCode {
    nqueens::run_program()
}
