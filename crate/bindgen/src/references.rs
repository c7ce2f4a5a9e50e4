//! What refers to what in the engine, as the linker recorded it: every call, function pointer and address.

use crate::linked::Linked;
use crate::panics::is_never_seen;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use walrus::Result;
use wasmparser::{RelocationEntry, SymbolInfo};

/// The static that lists a family's entry points.
const FAMILY: &str = "::FAMILY";
/// The first lesson needs these.
const IN_CORE: [&str; 2] = ["bp", "data"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Function(u32),
    /// A function's place in the table, which is what a pointer to it holds.
    Pointer(u32),
    /// The addresses that a static or a constant starts and ends at.
    Data(usize, usize),
}

/// The table slots and the addresses that some code may use. Writing the bindings moves neither.
pub struct Needs {
    pub slots: BTreeSet<i32>,
    pub data: BTreeSet<usize>,
}

#[derive(Default)]
pub struct References {
    uses: BTreeMap<Item, Vec<Item>>,
    exports: Vec<Item>,
    families: BTreeMap<String, Item>,
    slots: BTreeMap<u32, i32>,
    /// The addresses of all that is never written to.
    pub constants: Range<usize>,
}

impl References {
    pub fn read(wasm: &[u8]) -> Result<Self> {
        let linked = Linked::read(wasm)?;
        let mut references = Self {
            exports: linked.exports.iter().copied().map(Item::Function).collect(),
            slots: linked.slots.clone(),
            constants: linked.constants.clone(),
            ..Self::default()
        };
        let (mut items, mut unseen, mut data) = (Vec::new(), BTreeSet::new(), Vec::new());
        for symbol in &linked.symbols {
            let plain = |name: &str| format!("{:#}", rustc_demangle::demangle(name));
            items.push(match *symbol {
                SymbolInfo::Func { index, name, .. } => {
                    unseen.extend(name.filter(|name| is_never_seen(&plain(name))).map(|_| index));
                    Some(Item::Function(index))
                }
                SymbolInfo::Data { name, symbol: Some(place), .. } if place.size > 0 => {
                    let start = linked.start_of_segment(place.index) + place.offset as usize;
                    let (end, name) = (start + place.size as usize, plain(name));
                    if let Some(family) = name.strip_suffix(FAMILY).and_then(|path| path.rsplit("::").next())
                    {
                        references.families.insert(family.into(), Item::Data(start, end));
                    }
                    data.push(start..end);
                    Some(Item::Data(start, end))
                }
                _ => None,
            });
        }
        let target = |entry: &RelocationEntry| {
            use wasmparser::RelocationType::*;
            match (entry.ty, items.get(entry.index as usize).copied().flatten()) {
                (TypeIndexLeb, _) => None,
                (TableIndexSleb | TableIndexI32, Some(Item::Function(index))) => Some(Item::Pointer(index)),
                (_, item) => item,
            }
        };
        for entry in &linked.in_code {
            if let Some(user) = linked.function_at(entry).filter(|user| !unseen.contains(user)) {
                references.uses.entry(Item::Function(user)).or_default().extend(target(entry));
            }
        }
        for entry in &linked.in_data {
            let address = linked.address_at(entry);
            for user in data.iter().filter(|user| user.contains(&address)) {
                references.uses.entry(Item::Data(user.start, user.end)).or_default().extend(target(entry));
            }
        }
        references.families.retain(|name, _| !IN_CORE.contains(&name.as_str()));
        if references.families.is_empty() {
            return Err(std::io::Error::other("the module was not linked with --emit-relocs").into());
        }
        Ok(references)
    }

    fn reach(&self, mut roots: Vec<Item>, follows: impl Fn(Item, Item) -> bool) -> BTreeSet<Item> {
        let mut reached = BTreeSet::new();
        while let Some(item) = roots.pop() {
            if !reached.insert(item) {
                continue;
            }
            match item {
                Item::Pointer(function) => roots.push(Item::Function(function)),
                _ => roots
                    .extend(self.uses.get(&item).into_iter().flatten().filter(|&&used| follows(item, used))),
            }
        }
        reached
    }

    fn needs(&self, items: &BTreeSet<Item>) -> Needs {
        let mut needs = Needs { slots: BTreeSet::new(), data: BTreeSet::new() };
        for item in items {
            match *item {
                Item::Pointer(function) => needs.slots.extend(self.slots.get(&function)),
                Item::Data(start, end) => needs.data.extend(start..end),
                Item::Function(_) => {}
            }
        }
        needs
    }

    /// All that the exports can come to use without following a function pointer of a family's lists.
    pub fn core(&self) -> Needs {
        let is_data = |item| matches!(item, Item::Data(..));
        let lists = self.reach(self.families.values().copied().collect(), |_, used| is_data(used));
        self.needs(&self.reach(self.exports.clone(), |user, used| is_data(used) || !lists.contains(&user)))
    }

    /// The same for each family, from its own lists.
    pub fn families(&self) -> impl Iterator<Item = (&String, Needs)> {
        self.families.iter().map(|(name, &own)| {
            // A family reaches another only through the catalogue, which checks that it has loaded.
            let is_family = |item| self.families.values().any(|&family| family == item);
            (name, self.needs(&self.reach(vec![own], |_, used| !is_family(used))))
        })
    }
}
