//! A panic in wasm is a bare trap whose message nobody sees. So the code that builds the message, and
//! the source locations that it would name, only cost download.

use walrus::{ConstExpr, DataKind, FunctionKind, Module, ir::Value};

/// A location is four words: the file name's address and length, the line and the column.
const LOCATION_SIZE: usize = 16;

fn only_panics(name: &str) -> bool {
    name.starts_with("core") && ["::panicking::", "_fail"].iter().any(|mark| name.contains(mark))
}

/// What a panic would show of a value, and what serde says of one that the bridge refuses in its own words.
fn only_describes(name: &str) -> bool {
    name.contains("::fmt::Debug>::fmt") || name.contains("::de::Unexpected as ")
}

/// Whether `strip` empties the function of this name.
pub fn is_never_seen(name: &str) -> bool {
    only_panics(name) || only_describes(name)
}

fn blank_locations(bytes: &mut [u8], base: usize) {
    let mut blanks = Vec::new();
    for at in (base.next_multiple_of(4) - base..bytes.len().saturating_sub(LOCATION_SIZE)).step_by(4) {
        let word = |index: usize| {
            bytes[at + 4 * index..][..4].iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte))
        };
        let Some(file) = word(0).checked_sub(base).map(|start| start..start + word(1)) else { continue };
        let is_source = |name: &[u8]| name.ends_with(b".rs") && name.iter().all(u8::is_ascii_graphic);
        if bytes.get(file.clone()).is_some_and(is_source) {
            blanks.extend([at..at + LOCATION_SIZE, file]);
        }
    }
    blanks.into_iter().for_each(|blank| bytes[blank].fill(0));
}

pub fn strip(wasm: &[u8]) -> walrus::Result<Vec<u8>> {
    let mut module = Module::from_buffer(wasm)?;
    for function in
        module.funcs.iter_mut().filter(|function| function.name.as_deref().is_some_and(is_never_seen))
    {
        let panics = function.name.as_deref().is_some_and(only_panics);
        if let FunctionKind::Local(local) = &mut function.kind {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            // Zero is a `fmt::Result` that succeeded.
            if panics {
                body.unreachable()
            } else {
                body.i32_const(0)
            };
        }
    }
    for id in module.data.iter().map(|data| data.id()).collect::<Vec<_>>() {
        let data = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = data.kind {
            blank_locations(&mut data.value, base as usize);
        }
    }
    for section in ["linking", "reloc.CODE", "reloc.DATA"] {
        module.customs.remove_raw(section);
    }
    walrus::passes::gc::run(&mut module);
    Ok(module.emit_wasm())
}
