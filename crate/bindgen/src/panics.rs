//! A panic in wasm is a bare trap whose message nobody sees. So the code that builds the message, and
//! the source locations that it would name, only cost download.

use walrus::{ConstExpr, DataKind, FunctionKind, Module, ir::Value};

/// A location is four words: the file name's address and length, the line and the column.
const LOCATION_SIZE: usize = 16;

fn only_panics(name: &str) -> bool {
    name.starts_with("core[") && ["::panicking::", "_fail"].iter().any(|mark| name.contains(mark))
}

fn blank_locations(bytes: &mut [u8], base: usize) {
    for at in (base.next_multiple_of(4) - base..bytes.len().saturating_sub(LOCATION_SIZE)).step_by(4) {
        let word = |index: usize| {
            bytes[at + 4 * index..][..4].iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte))
        };
        let file = word(0).checked_sub(base).and_then(|start| bytes.get(start..start + word(1)));
        if file.is_some_and(|file| file.ends_with(b".rs") && file.iter().all(u8::is_ascii_graphic)) {
            bytes[at..at + LOCATION_SIZE].fill(0);
        }
    }
}

pub fn strip(wasm: &[u8]) -> walrus::Result<Vec<u8>> {
    let mut module = Module::from_buffer(wasm)?;
    for function in
        module.funcs.iter_mut().filter(|function| function.name.as_deref().is_some_and(only_panics))
    {
        if let FunctionKind::Local(local) = &mut function.kind {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    for id in module.data.iter().map(|data| data.id()).collect::<Vec<_>>() {
        let data = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = data.kind {
            blank_locations(&mut data.value, base as usize);
        }
    }
    walrus::passes::gc::run(&mut module);
    Ok(module.emit_wasm())
}
