import { features } from "./features.ts";

export interface Guess {
  label: string;
  probability: number;
}

/** Each known feature's weight for every class, and how much of the text the feature makes up. */
type Vector = { weights: Float64Array; value: number }[];

const MAX_EPOCHS = 30;
/** Updates in all, so that a policy with thousands of examples still trains in a moment. */
const MAX_STEPS = 10_000;
const LEARNING_RATE = 1.5;

/** Trains a softmax regression over TF-IDF features. It has no randomness: the same examples give the same model. */
export function train(examples: Map<string, readonly string[]>): (text: string) => Guess {
  const labels = [...examples.keys()];
  // Spreading each class evenly through the list does the work of a shuffle.
  const rows = [...examples.values()]
    .flatMap((texts, label) => texts.map((text, i) => ({ label, found: features(text), place: i / texts.length })))
    .sort((a, b) => a.place - b.place);

  const known = new Map<string, { count: number; weights: Float64Array }>();
  for (const feature of rows.flatMap(({ found }) => [...found.keys()])) {
    const entry = known.get(feature) ?? { count: 0, weights: new Float64Array(labels.length) };
    entry.count++;
    known.set(feature, entry);
  }

  /** Unknown features count towards the length, so that unfamiliar text gets a weak score in every class. */
  function vectorise(found: Map<string, number>): Vector {
    const rarity = (feature: string): number => Math.log(1 + rows.length / (1 + (known.get(feature)?.count ?? 0)));
    const length = Math.sqrt([...found].reduce((sum, [feature, weight]) => sum + (weight * rarity(feature)) ** 2, 0));
    return [...found].flatMap(([feature, weight]) => {
      const weights = known.get(feature)?.weights;
      return weights ? [{ weights, value: (weight * rarity(feature)) / length }] : [];
    });
  }

  function probabilities(vector: Vector): number[] {
    const scores = labels.map(() => 0);
    for (const { weights, value } of vector) {
      for (let i = 0; i < scores.length; i++) scores[i] = (scores[i] ?? 0) + (weights[i] ?? 0) * value;
    }
    const highest = Math.max(...scores);
    const odds = scores.map((score) => Math.exp(score - highest));
    const total = odds.reduce((sum, odd) => sum + odd, 0);
    return odds.map((odd) => odd / total);
  }

  const samples = rows.map(({ label, found }) => ({ label, vector: vectorise(found) }));
  const epochs = Math.min(MAX_EPOCHS, Math.ceil(MAX_STEPS / samples.length));
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const { label, vector } of samples) {
      const steps = probabilities(vector).map((probability, i) => LEARNING_RATE * (Number(i === label) - probability));
      for (const { weights, value } of vector) {
        for (let i = 0; i < steps.length; i++) weights[i] = (weights[i] ?? 0) + (steps[i] ?? 0) * value;
      }
    }
  }

  return (text) => {
    const all = probabilities(vectorise(features(text)));
    const probability = Math.max(...all);
    return { label: labels[all.indexOf(probability)] ?? "", probability };
  };
}
