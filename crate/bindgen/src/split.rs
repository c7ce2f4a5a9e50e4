//! Cuts the engine into a core and one module for each family of models, so that a page downloads only
//! the code that its lesson uses. A family is only ever entered through the function table. Its module
//! imports the core's memory and table, and fills its own slots when it is instantiated.

use std::collections::{BTreeMap, BTreeSet};
use walrus::ir::{Instr, InstrLocId, Value, Visitor, dfs_in_order};
use walrus::{
    ConstExpr, ElementItems, ElementKind, ExportItem, FunctionId, FunctionKind, GlobalKind, ImportedFunction,
    Module, Result, TableId,
};

/// The first lesson needs it.
const IN_CORE: &str = "bp";
/// Instructions. The compiler merges equal functions under one name, so a small one that calls only small
/// or shared code may be serving any family. Those stay in the core.
const SMALL: u64 = 40;
const IMPORTS_FROM: &str = "core";

/// Functions by index, which is the same in every parse of one module.
type Functions = BTreeSet<usize>;
/// A family and the module within it.
type Place = (String, String);

struct Function {
    calls: Functions,
    /// Every family's module that its name mentions.
    places: BTreeSet<Place>,
    is_small: bool,
}

impl Visitor<'_> for Function {
    fn visit_instr(&mut self, instruction: &Instr, _: &InstrLocId) {
        match instruction {
            Instr::Call(call) => self.calls.insert(call.func.index()),
            Instr::ReturnCall(call) => self.calls.insert(call.func.index()),
            _ => false,
        };
    }
}

fn places_in(name: &str) -> BTreeSet<Place> {
    let place = |path: &str| {
        let path = path.split_once("::")?.1;
        let path = if path.starts_with("table::") { path } else { path.strip_prefix("models::")? };
        let mut words =
            path.split("::").map(|word| word.split(|c: char| !c.is_alphanumeric() && c != '_').next());
        let (family, module) = (words.next()??, words.next()??);
        (family != IN_CORE).then(|| (family.into(), module.into()))
    };
    name.split("neuroslate_engine").skip(1).filter_map(place).collect()
}

struct Graph {
    functions: BTreeMap<usize, Function>,
    /// The function in each slot of the table.
    slots: BTreeMap<i32, usize>,
}

impl Graph {
    fn of(module: &Module) -> Self {
        let mut functions = BTreeMap::new();
        for (id, local) in module.funcs.iter_local() {
            let places = places_in(module.funcs.get(id).name.as_deref().unwrap_or(""));
            let mut function = Function { calls: Functions::new(), places, is_small: local.size() <= SMALL };
            dfs_in_order(&mut function, local, local.entry_block());

            functions.insert(id.index(), function);
        }
        let is_own = |function: &Function| !function.is_small && !function.places.is_empty();
        loop {
            let calls_own = |function: &Function| {
                function.calls.iter().any(|index| functions.get(index).is_some_and(is_own))
            };
            let found: Vec<usize> = functions
                .iter()
                .filter(|(_, f)| f.is_small && calls_own(f))
                .map(|(&index, _)| index)
                .collect();
            if found.is_empty() {
                break;
            }
            for index in found {
                functions.entry(index).and_modify(|function| function.is_small = false);
            }
        }
        let mut slots = BTreeMap::new();
        for element in module.elements.iter() {
            if let ElementKind::Active { offset: ConstExpr::Value(Value::I32(first)), .. } = element.kind
                && let ElementItems::Functions(entries) = &element.items
            {
                slots.extend((first..).zip(entries.iter().map(FunctionId::index)));
            }
        }
        Self { functions, slots }
    }

    fn in_table(&self, wanted: impl Fn(&Function) -> bool) -> Vec<usize> {
        self.slots.values().copied().filter(|index| self.functions.get(index).is_none_or(&wanted)).collect()
    }

    /// What `roots` call, short of `known`. Code that is reached may hand out its own closures, so the
    /// table's entries from the same module come along.
    fn reach(&self, mut roots: Vec<usize>, known: &Functions) -> Functions {
        let (mut reached, mut places) = (Functions::new(), BTreeSet::new());
        while let Some(index) = roots.pop() {
            let Some(function) = self.functions.get(&index).filter(|_| !known.contains(&index)) else {
                continue;
            };
            if !reached.insert(index) {
                continue;
            }
            roots.extend(&function.calls);
            for place in function.places.iter().filter(|&place| !function.is_small && places.insert(place)) {
                roots.extend(self.in_table(|entry| entry.places.contains(place)));
            }
        }
        reached
    }
}

/// Leaves only the slots whose functions are `kept`.
fn fill_table(module: &mut Module, table: TableId, graph: &Graph, kept: impl Fn(usize) -> bool) {
    let ids: BTreeMap<usize, FunctionId> = module.funcs.iter().map(|f| (f.id().index(), f.id())).collect();
    for element in std::mem::take(&mut module.tables.get_mut(table).elem_segments) {
        module.elements.delete(element);
    }
    let slots: Vec<(i32, usize)> =
        graph.slots.iter().map(|(&slot, &index)| (slot, index)).filter(|&(_, index)| kept(index)).collect();
    for run in slots.chunk_by(|a, b| a.0 + 1 == b.0) {
        let kind = ElementKind::Active { table, offset: ConstExpr::Value(Value::I32(run[0].0)) };
        let element = module
            .elements
            .add(kind, ElementItems::Functions(run.iter().map(|(_, index)| ids[index]).collect()));
        module.tables.get_mut(table).elem_segments.insert(element);
    }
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

fn family_module(wasm: &[u8], graph: &Graph, own: &Functions) -> Result<Module> {
    let (mut module, table) = parse(wasm)?;
    module.start = None;
    module
        .exports
        .iter()
        .map(|export| export.id())
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|id| module.exports.delete(id));
    module
        .imports
        .iter()
        .map(|import| import.id())
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|id| module.imports.delete(id));
    module
        .data
        .iter()
        .map(|data| data.id())
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|id| module.data.delete(id));
    for (name, item) in shareable(&module, table) {
        match item {
            ExportItem::Table(id) => {
                module.tables.get_mut(id).import = Some(module.imports.add(IMPORTS_FROM, &name, id))
            }
            ExportItem::Memory(id) => {
                let memory = module.memories.get_mut(id);
                memory.data_segments.clear();
                memory.import = Some(module.imports.add(IMPORTS_FROM, &name, id));
            }
            ExportItem::Global(id) => {
                module.globals.get_mut(id).kind =
                    GlobalKind::Import(module.imports.add(IMPORTS_FROM, &name, id));
            }
            ExportItem::Function(id) if !own.contains(&id.index()) => {
                let (ty, import) = (module.funcs.get(id).ty(), module.imports.add(IMPORTS_FROM, &name, id));
                module.funcs.get_mut(id).kind = FunctionKind::Import(ImportedFunction { import, ty });
            }
            _ => {}
        }
    }
    fill_table(&mut module, table, graph, |index| own.contains(&index));
    walrus::passes::gc::run(&mut module);
    Ok(module)
}

/// The module "core", and one for each family, by name.
pub fn split(wasm: &[u8]) -> Result<Vec<(String, Vec<u8>)>> {
    let (mut core, table) = parse(wasm)?;
    let graph = Graph::of(&core);
    let mut roots = graph.in_table(|function| function.places.is_empty() || function.is_small);
    roots.extend(core.start.map(|id| id.index()));
    roots.extend(core.exports.iter().filter_map(|export| match export.item {
        ExportItem::Function(id) => Some(id.index()),
        _ => None,
    }));
    let in_core = graph.reach(roots, &Functions::new());

    let families: BTreeSet<&String> =
        graph.functions.values().flat_map(|f| f.places.iter().map(|place| &place.0)).collect();
    let (mut modules, mut imported) = (Vec::new(), BTreeSet::new());
    for family in families {
        let entries = graph.in_table(|function| function.places.iter().any(|place| place.0 == *family));
        let mut module = family_module(wasm, &graph, &graph.reach(entries, &in_core))?;
        imported.extend(module.imports.iter().map(|import| import.name.clone()));
        modules.push((family.clone(), module.emit_wasm()));
    }

    for (name, item) in shareable(&core, table).into_iter().filter(|(name, _)| imported.contains(name)) {
        core.exports.add(&name, item);
    }
    fill_table(&mut core, table, &graph, |index| {
        in_core.contains(&index) || !graph.functions.contains_key(&index)
    });
    walrus::passes::gc::run(&mut core);
    modules.push((IMPORTS_FROM.into(), core.emit_wasm()));
    Ok(modules)
}
