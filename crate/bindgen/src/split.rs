//! Cuts the engine into a core and one module for each family of models, so that a page downloads only
//! the code that its lesson uses. A family is only ever entered through the function table. Its module
//! imports the core's memory and table, and fills its own slots and constants when it is instantiated.

use crate::references::{Needs, References};
use std::collections::{BTreeMap, BTreeSet};
use walrus::ir::Value;
use walrus::{
    ConstExpr, DataKind, ElementItems, ElementKind, ExportItem, FunctionId, FunctionKind, GlobalKind,
    ImportedFunction, Module, Result, TableId,
};

const IMPORTS_FROM: &str = "core";
/// Bytes. A new data segment costs more than a gap this short.
const SHORT_GAP: usize = 8;

fn at(place: i32) -> ConstExpr {
    ConstExpr::Value(Value::I32(place))
}

/// Empties every slot that is not `kept`.
fn keep_slots(module: &mut Module, table: TableId, kept: impl Fn(&i32) -> bool) {
    let mut slots: Vec<(i32, FunctionId)> = Vec::new();
    for id in std::mem::take(&mut module.tables.get_mut(table).elem_segments) {
        let element = module.elements.get(id);
        if let ElementKind::Active { offset: ConstExpr::Value(Value::I32(first)), .. } = element.kind
            && let ElementItems::Functions(functions) = &element.items
        {
            slots.extend((first..).zip(functions.iter().copied()).filter(|(slot, _)| kept(slot)));
        }
        module.elements.delete(id);
    }
    for run in slots.chunk_by(|a, b| a.0 + 1 == b.0) {
        let functions = ElementItems::Functions(run.iter().map(|&(_, function)| function).collect());
        let element = module.elements.add(ElementKind::Active { table, offset: at(run[0].0) }, functions);
        module.tables.get_mut(table).elem_segments.insert(element);
    }
}

/// Zeroes the constants at these addresses, and gives what they were.
fn take_constants(module: &mut Module, is_taken: impl Fn(&usize) -> bool) -> BTreeMap<usize, u8> {
    let mut taken = BTreeMap::new();
    for id in module.data.iter().map(|data| data.id()).collect::<Vec<_>>() {
        let data = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = data.kind {
            let bytes = (base as usize..).zip(&mut data.value).filter(|(address, _)| is_taken(address));
            taken.extend(bytes.map(|(address, byte)| (address, std::mem::take(byte))));
        }
    }
    taken
}

/// Everything that a family may import, under the name that the core exports it by.
fn shareable(module: &Module, table: TableId) -> Vec<(String, ExportItem)> {
    let mut items = vec![("t".to_string(), table.into())];
    items.extend(module.memories.iter().map(|memory| ("m".into(), memory.id().into())));
    items.extend(
        module.globals.iter().map(|global| (format!("g{}", global.id().index()), global.id().into())),
    );
    items.extend(
        module.funcs.iter().map(|function| (function.id().index().to_string(), function.id().into())),
    );
    items
}

fn parse(wasm: &[u8]) -> Result<(Module, TableId)> {
    let module = Module::from_buffer(wasm)?;
    let table =
        module.tables.main_function_table()?.ok_or_else(|| std::io::Error::other("no function table"))?;
    Ok((module, table))
}

/// The core's functions are known by index, which is the same in every parse of one module.
fn family_module(
    wasm: &[u8],
    references: &References,
    [own, core]: [&Needs; 2],
    core_functions: &BTreeSet<usize>,
) -> Result<Module> {
    let (mut module, table) = parse(wasm)?;
    let constants = take_constants(&mut module, |address| references.constants.contains(address));
    module.start = None;
    for id in module.exports.iter().map(|export| export.id()).collect::<Vec<_>>() {
        module.exports.delete(id);
    }
    for id in module.imports.iter().map(|import| import.id()).collect::<Vec<_>>() {
        module.imports.delete(id);
    }
    for id in module.data.iter().map(|data| data.id()).collect::<Vec<_>>() {
        module.data.delete(id);
    }
    for (name, item) in shareable(&module, table) {
        match item {
            ExportItem::Table(id) => {
                module.tables.get_mut(id).import = Some(module.imports.add(IMPORTS_FROM, &name, id))
            }
            ExportItem::Memory(id) => {
                let memory = module.memories.get_mut(id);
                memory.data_segments.clear();
                memory.import = Some(module.imports.add(IMPORTS_FROM, &name, id));
                let addresses: Vec<usize> = own
                    .data
                    .difference(&core.data)
                    .copied()
                    .filter(|at| constants.contains_key(at))
                    .collect();
                for run in addresses.chunk_by(|a, b| b - a <= SHORT_GAP) {
                    let bytes = constants.range(run[0]..=run[run.len() - 1]).map(|(_, &byte)| byte);
                    let kind = DataKind::Active { memory: id, offset: at(run[0] as i32) };
                    memory.data_segments.insert(module.data.add(kind, bytes.collect()));
                }
            }
            ExportItem::Global(id) => {
                module.globals.get_mut(id).kind =
                    GlobalKind::Import(module.imports.add(IMPORTS_FROM, &name, id));
            }
            ExportItem::Function(id) if core_functions.contains(&id.index()) => {
                let (ty, import) = (module.funcs.get(id).ty(), module.imports.add(IMPORTS_FROM, &name, id));
                module.funcs.get_mut(id).kind = FunctionKind::Import(ImportedFunction { import, ty });
            }
            _ => {}
        }
    }
    keep_slots(&mut module, table, |slot| own.slots.contains(slot) && !core.slots.contains(slot));
    walrus::passes::gc::run(&mut module);
    Ok(module)
}

/// The module "core", and one for each family, by name.
pub fn split(wasm: &[u8], references: &References) -> Result<Vec<(String, Vec<u8>)>> {
    let ((mut core, table), needs) = (parse(wasm)?, references.core());
    keep_slots(&mut core, table, |slot| needs.slots.contains(slot));
    take_constants(&mut core, |address| {
        references.constants.contains(address) && !needs.data.contains(address)
    });
    walrus::passes::gc::run(&mut core);
    let core_functions = core.funcs.iter().map(|function| function.id().index()).collect();

    let (mut modules, mut imported) = (Vec::new(), BTreeSet::new());
    for (family, own) in references.families() {
        let mut module = family_module(wasm, references, [&own, &needs], &core_functions)?;
        imported.extend(module.imports.iter().map(|import| import.name.clone()));
        modules.push((family.clone(), module.emit_wasm()));
    }
    for (name, item) in shareable(&core, table).into_iter().filter(|(name, _)| imported.contains(name)) {
        core.exports.add(&name, item);
    }
    modules.push((IMPORTS_FROM.into(), core.emit_wasm()));
    Ok(modules)
}
