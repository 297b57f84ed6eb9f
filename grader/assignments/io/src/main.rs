use std::io;
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut numbers: Vec<i64> = Vec::new();
    for (index, line) in io::stdin().lines().enumerate() {
        let line = line.expect("the input is text");
        match line.trim().parse() {
            Ok(number) => numbers.push(number),
            Err(_) if line.trim().is_empty() => {}
            Err(_) => {
                println!("line {} is not a number", index + 1);
                return ExitCode::FAILURE;
            }
        }
    }
    println!("count: {}", numbers.len());
    println!("total: {}", numbers.iter().sum::<i64>());
    let wants_the_largest = std::env::args().any(|argument| argument == "--largest");
    if let Some(largest) = numbers.iter().max().filter(|_| wants_the_largest) {
        println!("largest: {largest}");
    }
    ExitCode::SUCCESS
}
