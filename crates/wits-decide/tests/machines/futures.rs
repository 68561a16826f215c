use std::cell::RefCell;
use std::rc::Rc;
use std::task::Poll;

use wits_decide::tree::*;
use wits_decide::{Answer, Answerer, Brain, Memory, Mind, Plain, Status, Value};

/// Ready once the test has filled it. Its count of owners shows whether the future is alive.
type Promise = Rc<RefCell<Option<Answer>>>;

fn awaiting(promise: &Promise) -> Option<impl Future<Output = Answer> + use<>> {
    let promise = promise.clone();
    Some(std::future::poll_fn(move |_| promise.take().map_or(Poll::Pending, Poll::Ready)))
}

fn asker() -> Brain<Plain<()>> {
    let mut memory = Memory::new();
    let price = memory.acquire("price", 0).unwrap();
    Brain::builder()
        .memory(memory)
        .root(timeout(3.0, request("haggle").arg("item", "axe").store(price)))
        .build()
        .unwrap()
}

fn step(mind: &mut Mind<Plain<()>>) -> Status {
    mind.step(1.0, &mut (), &()).unwrap()
}

#[test]
fn a_future_is_started_once_and_its_value_ends_the_node() {
    let (mut mind, mut answerer, promise) = (asker().spawn(1), Answerer::new(), Promise::default());
    let mut asked = Vec::new();
    for answer in [None, Some(Ok(Some(Value::Integer(12))))] {
        assert_eq!(step(&mut mind), Status::Running);
        promise.replace(answer);
        answerer.poll(&mut mind, |request| {
            asked.push(format!("{} {}", request.name, request.args));
            awaiting(&promise)
        });
    }
    assert_eq!((step(&mut mind), mind.memory().get("price")), (Status::Succeeded, Ok(12)));
    assert_eq!(asked, [r#"haggle {item: "axe"}"#]);
}

#[test]
fn a_future_that_fails_fails_the_node_with_its_message() {
    let (mut mind, mut answerer) = (asker().spawn(1), Answerer::new());
    step(&mut mind);
    answerer.poll(&mut mind, |_| Some(async { Err("the shop is shut".into()) }));
    assert_eq!(step(&mut mind), Status::Failed);
    assert_eq!(mind.diagnostic().unwrap().to_string(), "root/request failed: the shop is shut");
}

#[test]
fn the_future_of_a_cancelled_request_is_dropped() {
    let (mut mind, mut answerer, promise) = (asker().spawn(1), Answerer::new(), Promise::default());
    let owners = [(); 3].map(|()| {
        step(&mut mind);
        answerer.poll(&mut mind, |_| awaiting(&promise));
        Rc::strong_count(&promise)
    });
    assert_eq!(owners, [2, 2, 1]);
}

#[test]
fn an_open_request_gets_a_new_future_after_a_load() {
    let mut mind = asker().spawn(1);
    step(&mut mind);
    let mut loaded = asker().restore(&mind.save().unwrap(), &[]).unwrap();
    Answerer::new().poll(&mut loaded, |_| Some(async { Ok(Some(Value::Integer(3))) }));
    assert_eq!((step(&mut loaded), loaded.memory().get("price")), (Status::Succeeded, Ok(3)));
}
