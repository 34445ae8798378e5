//! The `nqueens` program. Its modules lie under `cli/`, and use the library as any other crate would.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
