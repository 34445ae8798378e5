// A library must leave the allocator to its user, so this module is the binary's alone.
#[path = "cli/allocator.rs"]
mod allocator;

fn main() -> std::process::ExitCode {
    allocator::cover_new_threads();
    nqueens::run_program()
}
