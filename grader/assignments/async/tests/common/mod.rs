use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

/// Starts a server on a free port of this computer.
pub async fn start() -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(shout::serve(listener));
    address
}

/// Sends one line, and returns the answer.
pub async fn ask(client: &mut TcpStream, line: &str) -> String {
    client.write_all(line.as_bytes()).await.unwrap();
    let (mut reader, mut answer) = (BufReader::new(client), String::new());
    let read = tokio::time::timeout(Duration::from_secs(3), reader.read_line(&mut answer));
    read.await.expect("an answer in time").unwrap();
    answer
}
