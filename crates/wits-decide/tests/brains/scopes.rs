//! Memory that characters share.

use wits_core::{decode, encode};
use wits_decide::tree::*;
use wits_decide::{Memory, Scope, State, Transition};

use crate::memory::{message, watch};
use crate::rig::{NOTHING, Rig, builder, bytes};

fn holding(variables: &[(&str, i32)]) -> Memory {
    let mut memory = Memory::new();
    variables.iter().for_each(|&(name, value)| _ = memory.acquire(name, value).unwrap());
    memory
}

fn member(squad: &Scope) -> Memory {
    let mut memory = Memory::new();
    memory.acquire_shared("squad", "n", 0).unwrap();
    memory.attach(squad).unwrap();
    memory
}

fn shared(scope: &Scope, name: &str) -> Option<i32> {
    scope.read(|memory| memory.get(name).ok())
}

#[test]
fn a_read_falls_through_from_the_top() {
    let mut memory = holding(&[("x", 1)]);
    memory.attach(&Scope::new("squad", holding(&[("x", 2), ("y", 2)]))).unwrap();
    memory.attach(&Scope::new("world", holding(&[("y", 3), ("z", 3)]))).unwrap();
    let values = |memory: &Memory| Vec::from_iter(memory.iter().map(|(_, it)| it.to_string()));
    assert_eq!(values(&memory), ["1", "2", "3"]);
    assert_eq!(Vec::from_iter(memory.scopes().map(Scope::name)), ["squad", "world"]);
    memory.detach("squad").unwrap();
    assert_eq!(values(&memory), ["1", "3", "3"]);
}

#[test]
fn a_write_lands_in_the_designated_scope_which_is_at_first_the_characters_own() {
    let squad = Scope::new("squad", holding(&[("x", 1), ("y", 1)]));
    let mut memory = Memory::new();
    memory.attach(&Scope::new("above", Memory::new())).unwrap();
    memory.attach(&squad).unwrap();
    memory.set("x", 2).unwrap();
    assert_eq!((memory.get("x"), shared(&squad, "x")), (Ok(2), Some(1)));

    memory.designate(Some("squad")).unwrap();
    memory.detach("above");
    memory.set("y", 3).unwrap();
    memory.acquire("z", 4).unwrap();
    assert_eq!((shared(&squad, "y"), shared(&squad, "z")), (Some(3), Some(4)));

    memory.detach("squad");
    memory.acquire("z", 5).unwrap();
    assert_eq!((memory.get("z"), shared(&squad, "z")), (Ok(5), Some(4)));
    assert_eq!(message(memory.designate(Some("squad"))), r#"no scope "squad" is attached"#);
}

#[test]
fn a_shared_variable_is_one_for_all_whether_acquired_before_or_after_attaching() {
    let squad = Scope::new("squad", holding(&[("n", 1)]));
    let (mut early, mut late) = (member(&squad), Memory::new());
    late.attach(&squad).unwrap();
    let n = late.acquire_shared("squad", "n", 0).unwrap();
    late.set(n, 2).unwrap();
    assert_eq!(early.get(n), Ok(2));
    early.set(n, 3).unwrap();
    assert_eq!(late.get(n), Ok(3));
    early.detach("squad");
    assert_eq!(early.get(n), Ok(0));
}

#[test]
fn a_scope_with_a_variable_of_another_type_is_not_attached() {
    let mut memory = Memory::new();
    memory.acquire("n", false).unwrap();
    let attached = memory.attach(&Scope::new("squad", holding(&[("n", 1)])));
    assert_eq!(message(attached), r#"the variable "n" has the type integer, not bool"#);
    assert_eq!(memory.scopes().count(), 0);
}

#[test]
fn a_deferred_write_is_the_writers_alone_until_it_is_published_and_the_last_wins() {
    let squad = Scope::deferred("squad", holding(&[("n", 0)]));
    let seen = squad.write(watch);
    let [mut first, mut second, reader] = [(); 3].map(|()| member(&squad));
    first.set("n", 1).unwrap();
    second.set("n", 2).unwrap();
    assert_eq!([&first, &second, &reader].map(|it| it.get::<i32>("n").unwrap()), [1, 2, 0]);
    assert!(first.has_unpublished() && !reader.has_unpublished());
    first.publish().unwrap();
    second.publish().unwrap();
    assert_eq!([&first, &second, &reader].map(|it| it.get::<i32>("n").unwrap()), [2, 2, 2]);
    assert_eq!(seen(), ["changed n 0 1", "changed n 1 2"]);
}

#[test]
fn a_scope_node_reads_and_writes_its_scope_first_and_fails_without_it() {
    let inner = sequence([compare(var("n"), Compare::Equal, 1), wait(1.5), set(var("n"), 2)]);
    let brain = builder().root(sequence([scope("squad", inner), set(var("n"), 3)]));
    let (brain, squad) = (brain.build().unwrap(), Scope::new("squad", holding(&[("n", 1)])));
    let mut rig = Rig::of(&brain);
    rig.mind.memory_mut().attach(&squad).unwrap();
    rig.step(1.0);
    assert_eq!(rig.mind.memory().get("n"), Ok(0));
    rig.step(1.0);
    assert_eq!((rig.mind.memory().get("n"), shared(&squad, "n")), (Ok(3), Some(2)));
    assert_eq!(
        Rig::of(&brain).step(1.0)[2],
        r#"0 failed root/scope: no scope "squad" is attached"#
    );
}

fn listener(memory: Memory) -> Rig {
    let mut rig = Rig::new(
        builder()
            .memory(memory)
            .state(State::new("Calm"))
            .state(State::new("Alarmed"))
            .transition(Transition::when(compare(var("n"), Compare::Greater, 0), "Alarmed")),
    );
    rig.step(1.0);
    assert_eq!(rig.step(1.0), NOTHING);
    rig
}

#[test]
fn a_sleeping_mind_wakes_however_a_shared_variable_changes() {
    let changes: [fn(&mut Memory, &Scope); 6] = [
        |_, squad| squad.write(|memory| memory.set("n", 1).unwrap()),
        |_, squad| squad.write(|memory| *memory = holding(&[("n", 1)])),
        |own, _| own.set("n", 1).unwrap(),
        |own, _| own.attach(&Scope::new("squad", holding(&[("n", 1)]))).unwrap(),
        |_, squad| {
            let mut other = member(squad);
            other.set("n", 1).unwrap();
            other.publish().unwrap();
        },
        |own, _| {
            own.detach("squad");
            own.acquire("n", 0).and_then(|n| own.set(n, 1)).unwrap();
        },
    ];
    for (index, change) in changes.into_iter().enumerate() {
        for (make, is_declared) in
            [Scope::new, Scope::deferred].into_iter().flat_map(|it| [(it, true), (it, false)])
        {
            let squad = make("squad", holding(&[("n", 0)]));
            let mut memory = if is_declared { member(&squad) } else { Memory::new() };
            memory.attach(&squad).unwrap();
            let mut rig = listener(memory);
            change(rig.mind.memory_mut(), &squad);
            assert_eq!(rig.entries(1.0), ["2 Alarmed"], "change {index}, declared: {is_declared}");
        }
    }
}

#[test]
fn a_save_keeps_the_stack_the_designated_scope_and_unpublished_writes() {
    let scopes =
        [Scope::deferred("squad", holding(&[("x", 1)])), Scope::new("world", holding(&[("x", 2)]))];
    let mut rig = Rig::new(builder().root(idle()));
    let memory = rig.mind.memory_mut();
    scopes.iter().for_each(|scope| memory.attach(scope).unwrap());
    memory.designate(Some("squad")).unwrap();
    memory.set("x", 3).unwrap();
    let before = bytes(&rig.mind);

    let copy = |scope: &Scope| decode(&scope.read(encode).unwrap()).unwrap();
    let loaded =
        [Scope::new("world", copy(&scopes[1])), Scope::deferred("squad", copy(&scopes[0]))];
    rig.reload(&loaded);
    assert_eq!(bytes(&rig.mind), before);
    assert_eq!((rig.mind.memory().get("x"), shared(&loaded[1], "x")), (Ok(3), Some(1)));
    rig.mind.memory_mut().publish().unwrap();
    assert_eq!((shared(&loaded[1], "x"), shared(&scopes[0], "x")), (Some(3), Some(1)));

    let without = rig.mind.brain().restore(&decode(&before).unwrap(), &loaded[..1]).unwrap_err();
    assert_eq!(
        without.to_string(),
        r#"the state is not valid: the shared scope "squad" was not given"#
    );
}
