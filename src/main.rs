fn main() -> std::process::ExitCode {
    nqueens::run_program()
}
