mod common;

use tokio::net::TcpStream;

#[tokio::test]
async fn a_quiet_client_holds_nobody_up() {
    let address = common::start().await;
    let mut first = TcpStream::connect(address).await.unwrap();
    let mut second = TcpStream::connect(address).await.unwrap();
    assert_eq!(common::ask(&mut second, "me\n").await, "ME\n");
    assert_eq!(common::ask(&mut first, "and me\n").await, "AND ME\n");
    assert_eq!(common::ask(&mut second, "again\n").await, "AGAIN\n");
}
