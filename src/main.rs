fn main() -> std::process::ExitCode {
    cellplay::run()
}
