mod common;

use tokio::net::TcpStream;

#[tokio::test]
async fn one_client() {
    let mut client = TcpStream::connect(common::start().await).await.unwrap();
    assert_eq!(common::ask(&mut client, "hello\n").await, "HELLO\n");
}
