//! Rules: an expert system with certainty factors, Mamdani fuzzy inference, and rough sets.
//! One rule base and one chaining engine serve all three.

mod base;
mod chaining;
mod covering;
mod form;
mod learner;
mod model;
mod naming;
mod rough;
mod sets;
mod table;
mod tools;

use crate::prelude::*;
use model::RuleModel;
use sets::MAX_SETS;

const CONDITIONS: Param = Param::whole("conditions", 1, 20).or(4.0);
const OUTPUT_SETS: Param = Param::whole("outputSets", 2, MAX_SETS as u64).fixed();

pub static FAMILY: Family = Family {
    models: &[
        ModelSpec {
            name: "rules",
            learns: Learns::NumbersOrClasses,
            scaled: false,
            params: &[
                Param::choice("method", &["covering", "rough"]).or_text("covering"),
                CONDITIONS,
                Param::whole("levels", 2, 256),
                OUTPUT_SETS,
            ],
            create: |_| RuleModel::create(false),
        },
        ModelSpec {
            name: "fuzzy",
            learns: Learns::NumbersOrClasses,
            scaled: true,
            params: &[
                Param::choice("method", &["covering", "wang-mendel"]).or_text("covering"),
                CONDITIONS,
                Param::whole("sets", 2, MAX_SETS as u64).fixed(),
                OUTPUT_SETS,
            ],
            create: |_| RuleModel::create(true),
        },
    ],
    simulations: &[
        SimulationSpec {
            name: "chaining",
            params: &[
                Param::structured("base").fixed(),
                Param::structured("row").fixed(),
                Param::flag("fuzzy", false).fixed(),
            ],
            create: |settings, _| tools::stepwise(tools::consult, settings),
        },
        SimulationSpec {
            name: "reduction",
            params: &[Param::structured("table").fixed(), Param::structured("attributes").fixed()],
            create: |settings, _| tools::stepwise(tools::reduce, settings),
        },
    ],
    tools: &[
        Tool { name: "consult", run: |question| Ok(tools::consult(question, usize::MAX)?.0) },
        Tool { name: "approximate", run: |question| Ok(tools::reduce(question, 0)?.0) },
        Tool { name: "reduce", run: |question| Ok(tools::reduce(question, usize::MAX)?.0) },
    ],
    ..Family::EMPTY
};
