//! What refers to what in the engine, as the linker recorded it: every call, function pointer and address.

use crate::panics::is_never_seen;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use walrus::Result;
use wasmparser::{
    ConstExpr, DataKind, ElementItems, ElementKind, ExternalKind, KnownCustom, Linking, Operator, Parser,
    Payload, RelocationEntry, SymbolInfo,
};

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

fn start_of(offset: &ConstExpr) -> Result<i32> {
    match offset.get_operators_reader().read()? {
        Operator::I32Const { value } => Ok(value),
        _ => Err(std::io::Error::other("a segment has no fixed place").into()),
    }
}

/// The sections of a module that was linked with `--emit-relocs`. Offsets count from their section's start.
#[derive(Default)]
struct Sections<'a> {
    symbols: Vec<SymbolInfo<'a>>,
    /// By the offset of each body, its place among the bodies.
    bodies: BTreeMap<usize, u32>,
    imported_functions: u32,
    /// The offset and the addresses of each data segment.
    segments: Vec<(usize, Range<usize>)>,
    in_code: Vec<RelocationEntry>,
    in_data: Vec<RelocationEntry>,
}

impl References {
    pub fn read(linked: &[u8]) -> Result<Self> {
        let mut references = Self::default();
        let sections = references.read_sections(linked)?;
        let (mut items, mut unseen, mut data) = (Vec::new(), BTreeSet::new(), Vec::new());
        for symbol in &sections.symbols {
            let plain = |name: &str| format!("{:#}", rustc_demangle::demangle(name));
            items.push(match *symbol {
                SymbolInfo::Func { index, name, .. } => {
                    unseen.extend(name.filter(|name| is_never_seen(&plain(name))).map(|_| index));
                    Some(Item::Function(index))
                }
                SymbolInfo::Data { name, symbol: Some(place), .. } if place.size > 0 => {
                    let start = sections.segments[place.index as usize].1.start + place.offset as usize;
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
        for entry in &sections.in_code {
            let body = sections.bodies.range(..=entry.offset as usize).next_back();
            let user = body.map(|(_, place)| sections.imported_functions + place);
            if let Some(user) = user.filter(|user| !unseen.contains(user)) {
                references.uses.entry(Item::Function(user)).or_default().extend(target(entry));
            }
        }
        for entry in &sections.in_data {
            let offset = entry.offset as usize;
            let segment = sections.segments.iter().rfind(|(start, _)| *start <= offset);
            let address = segment.map_or(0, |(start, addresses)| addresses.start + offset - start);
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

    fn read_sections<'a>(&mut self, linked: &'a [u8]) -> Result<Sections<'a>> {
        let (mut sections, mut code_start) = (Sections::default(), 0);
        for payload in Parser::new(0).parse_all(linked) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        sections.imported_functions +=
                            u32::from(matches!(import?.ty, wasmparser::TypeRef::Func(_)));
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        let export = export?;
                        if export.kind == ExternalKind::Func {
                            self.exports.push(Item::Function(export.index));
                        }
                    }
                }
                Payload::ElementSection(elements) => {
                    for element in elements {
                        let element = element?;
                        if let ElementKind::Active { offset_expr, .. } = element.kind
                            && let ElementItems::Functions(functions) = element.items
                        {
                            for (slot, function) in (start_of(&offset_expr)?..).zip(functions) {
                                self.slots.insert(function?, slot);
                            }
                        }
                    }
                }
                Payload::CodeSectionStart { range, .. } => code_start = range.start,
                Payload::CodeSectionEntry(body) => {
                    sections.bodies.insert(body.range().start - code_start, sections.bodies.len() as u32);
                }
                Payload::DataSection(segments) => {
                    let section_start = segments.range().start;
                    for segment in segments {
                        let segment = segment?;
                        let DataKind::Active { offset_expr, .. } = segment.kind else { continue };
                        let (address, length) = (start_of(&offset_expr)? as usize, segment.data.len());
                        let offset = segment.range.end - length - section_start;
                        sections.segments.push((offset, address..address + length));
                    }
                }
                Payload::CustomSection(section) => self.read_custom(&section, &mut sections)?,
                _ => {}
            }
        }
        Ok(sections)
    }

    fn read_custom<'a>(
        &mut self,
        section: &wasmparser::CustomSectionReader<'a>,
        sections: &mut Sections<'a>,
    ) -> Result<()> {
        match (section.name(), section.as_known()) {
            ("reloc.CODE", KnownCustom::Reloc(reader)) => {
                sections.in_code = reader.entries().into_iter().collect::<wasmparser::Result<_>>()?
            }
            ("reloc.DATA", KnownCustom::Reloc(reader)) => {
                sections.in_data = reader.entries().into_iter().collect::<wasmparser::Result<_>>()?
            }
            (_, KnownCustom::Linking(subsections)) => {
                for subsection in subsections {
                    match subsection? {
                        Linking::SymbolTable(symbols) => {
                            sections.symbols = symbols.into_iter().collect::<wasmparser::Result<_>>()?
                        }
                        Linking::SegmentInfo(names) => {
                            for (segment, (_, addresses)) in names.into_iter().zip(&sections.segments) {
                                if segment?.name == ".rodata" {
                                    self.constants = addresses.clone();
                                }
                            }
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        Ok(())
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
