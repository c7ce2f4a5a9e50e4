import assert from "node:assert/strict";
import { test } from "node:test";
import { Dataset, GeneticAlgorithm, Network, Simulation } from "neuroslate";
import { assertClose, assertRefused, dataFile, mean, median, range } from "../support/api.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const share = (values, holds) => values.filter(holds).length / values.length;
const displacement = (order) => -sum(order.map((item, place) => Math.abs(item - place)));

const KINDS = {
  binary: { chromosome: "binary", genes: 24, fitness: sum },
  real: { genes: 5, bounds: [[-2, 3]], fitness: (values) => -sum(values.map((value) => (value - 1) ** 2)) },
  permutation: { chromosome: "permutation", genes: 9, fitness: displacement },
};
const CROSSOVERS = {
  binary: ["one-point", "two-point", "uniform"],
  real: ["one-point", "two-point", "uniform", "blend"],
  permutation: ["order"],
};

function bestOf(options) {
  const search = new Simulation("genetic", options);
  const [best] = search.run().measures;
  search.free();
  return best;
}

for (const [kind, crossovers] of Object.entries(CROSSOVERS)) {
  test(`${kind} chromosomes stay valid and the best never gets worse, under every operator`, () => {
    const isValid = {
      binary: (genes) => genes.every((gene) => gene === 0 || gene === 1),
      real: (genes) => genes.every((gene) => gene >= -2 && gene <= 3),
      permutation: (genes) => String(genes.toSorted()) === String(range(9)),
    }[kind];
    for (const selection of ["roulette", "tournament"]) {
      for (const [seed, crossover] of crossovers.entries()) {
        const search = new GeneticAlgorithm({ ...KINDS[kind], population: 21, selection, crossover, seed });
        const first = search.inspect().meanFitness;
        for (let generation = 0; generation < 30; generation++) {
          assert.ok(search.best.fitness <= search.step().fitness);
          assert.ok(search.chromosomes.every(isValid));
          assert.deepEqual(
            search.inspect().fitness,
            search.chromosomes.map((genes) => KINDS[kind].fitness(genes) + 0),
          );
        }
        assert.ok(search.inspect().meanFitness > first);
      }
    }
  });
}

test("a birth's story adds up: cuts, then mutation", () => {
  for (const seed of range(30)) {
    const search = new GeneticAlgorithm({
      ...KINDS.binary,
      crossover: seed % 2 ? "one-point" : "two-point",
      mutationRate: 1,
      population: 8,
      seed,
    });
    const before = search.chromosomes;
    search.step();
    const { parents, cuts, unmutated, genes } = search.inspect().child;
    const [first, second] = parents.map(({ member }) => before[member]);
    assert.deepEqual(
      unmutated,
      first.map((gene, place) => (cuts && place >= cuts[0] && place < cuts[1] ? second[place] : gene)),
    );
    assert.deepEqual(
      genes,
      unmutated.map((gene) => 1 - gene),
    );
  }
});

test("parents are picked as often as the textbook chances say", () => {
  const chances = {
    roulette: [1, 2, 3, 4].map((score) => score / 10),
    tournament: [1, 3, 5, 7].map((odd) => odd / 16),
  };
  for (const [selection, expected] of Object.entries(chances)) {
    const picked = range(5).flatMap((seed) => {
      const fitness = ([high, low]) => 1 + 2 * high + low;
      const options = { selection, tournamentSize: 2, crossoverRate: 0, mutationRate: 0, elite: 0, population: 4000 };
      const search = new GeneticAlgorithm({ chromosome: "binary", genes: 2, fitness, seed, ...options });
      search.step();
      assertClose(sum(search.inspect().child.chances), 1);
      return search.inspect().fitness;
    });
    assertClose(
      [1, 2, 3, 4].map((score) => share(picked, (own) => own === score)),
      expected,
      0.02,
    );
  }
});

test("bits decode evenly from one bound to the other", () => {
  const search = new GeneticAlgorithm({
    chromosome: "binary",
    bounds: [
      [1, 8],
      [-7, 0],
    ],
    bits: 3,
    fitness: sum,
    seed: 1,
  });
  const { genes, values } = search.inspect().child;
  assertClose(values, [1 + parseInt(genes.slice(0, 3).join(""), 2), -7 + parseInt(genes.slice(3).join(""), 2)]);
  assert.deepEqual(search.run({ goal: 8 }).best.values, [8, 0]);
});

// The second highest peaks are at 3.65, 80.005 and 10.78.
for (const [problem, top] of [
  ["wave", 3.8503],
  ["rastrigin", 81],
  ["peaks", 15.1062],
]) {
  test(`it finds the highest peak of ${problem} from at least 90% of seeds`, (t) => {
    for (const chromosome of ["binary", "real"]) {
      const found = range(50).map((seed) => bestOf({ problem, chromosome, epochs: 100, seed }));
      t.diagnostic(`${chromosome} ${share(found, (best) => best > top - 0.01)}`);
      assert.ok(share(found, (best) => best > top - 0.01) >= 0.9);
      assert.ok(Math.max(...found) < top + 1e-4);
    }
  });
}

test("it minimises the user's own Rastrigin function, and stops at the goal", () => {
  const fitness = (values) => sum(values.map((x) => x * x - 10 * Math.cos(2 * Math.PI * x) + 10));
  const reports = range(20).map((seed) =>
    new GeneticAlgorithm({ fitness, minimise: true, genes: 3, bounds: [[-5.12, 5.12]], seed }).run({ goal: 1e-3 }),
  );
  assert.ok(
    share(
      reports,
      ({ stopped, best }) => stopped === "goal" && best.fitness === fitness(best.values) && best.fitness <= 1e-3,
    ) >= 0.9,
  );
});

test("on the 30 cities the median tour is within 5% of the shortest", (t) => {
  const cities = dataFile("tsp-30.csv").rows.map(([x, y]) => [Number(x), Number(y)]);
  const ratios = range(30).map((seed) => bestOf({ problem: "tour", cities, seed }) / 423.740563);
  t.diagnostic(`median ${median(ratios)}, worst ${Math.max(...ratios)}`);
  assert.ok(median(ratios) < 1.05 && Math.min(...ratios) > 1 - 1e-8);
});

test("moved cities and newcomers are scored at once", () => {
  const square = (side) => [
    [0, 0],
    [side, side],
    [side, 0],
    [0, side],
  ];
  const tour = new Simulation("genetic", { problem: "tour", cities: square(1), seed: 1 });
  tour.edit("cities", { cities: square(3) });
  assertClose(tour.status.measures[0], 12);
  assertRefused(() => tour.edit("cities", { cities: square(3).slice(1) }), "wrong-length", "cities");
  assertRefused(() => new Simulation("genetic", { problem: "tour" }), "bad-tour-cities", "cities");

  const wave = new Simulation("genetic", { chromosome: "binary", seed: 1 });
  wave.edit("place", { member: 3, values: [1.85] });
  assertClose(wave.query("birth", { member: 3 }), { values: [1.85], fitness: 3.85 }, 1e-5);
});

test("a neuron learns to balance the pole from the critic's score alone", () => {
  const seconds = (epochs) => mean(range(10).map((seed) => bestOf({ problem: "pole", population: 16, epochs, seed })));
  assert.ok(seconds(0) < 5 && seconds(30) > 9);
});

test("as a method it trains XOR, and BP goes on from its weights", (t) => {
  const data = new Dataset({
    inputs: [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ],
    labels: [0, 1, 1, 0],
  });
  const solved = range(20).map((seed) => {
    const net = new Network({ model: "bp", hidden: [3], seed });
    const [evolved, weights] = [net.train(data, { method: "genetic", epochs: 20 }).loss, net.weights];
    const { accuracy } = net.evaluate(data);
    net.step(data, { method: "gd", learningRate: 0.01 });
    assert.deepEqual(
      net.inspect().layers.map((layer) => layer.weights),
      weights,
    );
    assert.ok(net.train(data, { epochs: 20 }).loss <= evolved);
    return accuracy === 1;
  });
  t.diagnostic(`${share(solved, Boolean)}`);
  assert.ok(share(solved, Boolean) >= 0.9);
});

test("a saved population goes on exactly, with its changed options", () => {
  for (const options of Object.values(KINDS)) {
    const search = new GeneticAlgorithm({ ...options, population: 10 });
    search.run({ generations: 3 });
    search.configure({ population: 15, selection: "roulette" });
    const loaded = GeneticAlgorithm.load(search.save(), options.fitness);
    assert.deepEqual(loaded.run({ generations: 5 }), search.run({ generations: 5 }));
    assert.deepEqual([loaded.save(), loaded.generation, loaded.chromosomes.length], [search.save(), 8, 15]);
  }
  const saved = JSON.parse(new GeneticAlgorithm(KINDS.permutation).save());
  saved.state.chromosomes[0].fill(2);
  assertRefused(() => GeneticAlgorithm.load(JSON.stringify(saved), sum), "bad-chromosome");
  assertRefused(() => GeneticAlgorithm.load("{", sum), "not-a-population");
});

test("a fitness function that throws or gives no number is named, and nothing is lost", () => {
  const throwing = () => assert.fail("no licence");
  for (const [fault, code, word] of [
    [throwing, "fitness-threw", "no licence"],
    [() => NaN, "bad-fitness", "NaN"],
    [() => {}, "bad-fitness", "undefined"],
    [async () => 1, "bad-fitness", "promise"],
  ]) {
    let calls = 0;
    const options = { ...KINDS.binary, population: 10, seed: 4 };
    const [search, twin] = [
      new GeneticAlgorithm({ ...options, fitness: (genes) => (++calls === 33 ? fault() : sum(genes)) }),
      new GeneticAlgorithm(options),
    ];
    assertRefused(() => search.run(), code, word);
    assert.equal(search.generation, 2);
    search.run({ generations: 4 });
    twin.run({ generations: 6 });
    assert.equal(search.save(), twin.save());
  }
});

test("bad options are refused by name, and the smallest chromosomes work", () => {
  const starting = (options) => () => new GeneticAlgorithm({ fitness: sum, ...options });
  assertRefused(starting({ fitness: 3 }), "not-fitness", "3");
  assertRefused(starting({}), "bad-bounds", "bounds");
  assertRefused(starting({ bounds: [[2, 2]] }), "bad-bounds", "[[2, 2]]");
  assertRefused(starting({ chromosome: "binary" }), "not-whole", "genes");
  assertRefused(starting({ ...KINDS.permutation, bounds: [[0, 1]] }), "bounded-permutation");
  assertRefused(starting({ ...KINDS.permutation, crossover: "blend" }), "not-choice", "order");
  assertRefused(starting({ ...KINDS.real, population: 5, elite: 5 }), "not-whole", "elite");
  assertRefused(starting({ ...KINDS.real, genes: 100_000 }), "too-large", "genes");
  assertRefused(starting({ ...KINDS.real, size: 5 }), "unknown-option", "size");
  assertRefused(() => starting(KINDS.real)().configure({ genes: 2 }), "fixed-option", "genes");
  for (const [kind, crossovers] of Object.entries(CROSSOVERS)) {
    for (const crossover of crossovers)
      assert.equal(
        starting({ ...KINDS[kind], genes: 1, population: 2, crossover })().run({ generations: 20 }).generations,
        20,
      );
  }
});
