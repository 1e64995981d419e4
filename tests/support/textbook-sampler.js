// Each stage as a textbook gives it, sharing no code with the engine. A stage takes the logits and
// the token `id`, and gives the new logits and the numbers that its formulas should print, in order.

const sum = (values) => values.reduce((a, b) => a + b, 0);

export function softmax(z) {
  const powers = z.map((logit) => Math.exp(logit - Math.max(...z)));
  return powers.map((power) => power / sum(powers));
}

/** A number that must be printed in full. Others may be rounded. */
export const exactly = (value) => ({ exactly: value });

const rankedBy = (key, z) =>
  [...z.keys()].filter((id) => z[id] > -Infinity).sort((a, b) => key(a) - key(b) || a - b);

function cut(z, id, kept, ruleOf, ownNumbers = []) {
  const p = softmax(z);
  const mass = sum(kept.map((each) => p[each]));
  const renormalised = kept.includes(id) ? [p[id], mass, p[id] / mass] : [exactly(0)];
  return {
    z: z.map((logit, each) => (kept.includes(each) ? logit : -Infinity)),
    rule: [...ruleOf(mass), exactly(kept.length)],
    worked: [...ownNumbers, ...renormalised],
  };
}

function prefixTo(goal, mustExceed, order, p) {
  const massOf = (count) => Number(sum(order.slice(0, count).map((id) => p[id])).toFixed(12));
  const isEnough = (_, i) => (mustExceed ? massOf(i + 1) > goal : massOf(i + 1) >= goal);
  return order.slice(0, order.findIndex(isEnough) + 1 || order.length);
}

export const add = (amounts) => (z, id) => {
  const next = z.map((logit, each) => logit + (amounts[each] ?? 0));
  const amount = exactly(amounts[id] ?? 0);
  return { z: next, worked: [amount, z[id], amount, next[id], softmax(next)[id]] };
};

export const noise = (most, shifts) => (z, id) => {
  const next = z.map((logit, each) => logit + shifts[each]);
  return {
    z: next,
    rule: [exactly(most)],
    worked: [z[id], shifts[id], next[id], softmax(next)[id]],
  };
};

/** `repeats` and `counts` are by id. */
export const penalties =
  ({ r = 1, frequency = 0, presence = 0, repeats, counts = repeats }) =>
  (z, id) => {
    const scaled = z.map((logit, i) => (repeats[i] ? logit * r ** -Math.sign(logit) : logit));
    const next = scaled.map((logit, i) =>
      counts[i] ? logit - counts[i] * frequency - presence : logit,
    );
    const first = [
      ...[0, r, repeats[id]].map(exactly),
      ...(repeats[id] ? [z[id], exactly(r)] : []),
      scaled[id],
    ];
    const lowered = [scaled[id], ...[counts[id], frequency, presence].map(exactly)];
    const second = [
      ...[0, frequency, presence, counts[id]].map(exactly),
      ...(counts[id] ? lowered : []),
      next[id],
    ];
    return {
      z: next,
      worked: [
        ...(r === 1 ? [] : first),
        ...(frequency || presence ? second : []),
        softmax(next)[id],
      ],
    };
  };

export const temperature = (degrees) => (z, id) => {
  const next = z.map((logit) => logit / degrees);
  return { z: next, worked: [exactly(degrees), exactly(degrees), softmax(next)[id]] };
};

export const greedy = (z, id) => {
  const next = z.map((logit, each) => (each === z.indexOf(Math.max(...z)) ? logit : -Infinity));
  return { z: next, worked: [exactly(softmax(next)[id])] };
};

export const uniform = (z) => {
  const count = z.filter(Number.isFinite).length;
  const next = z.map((logit) => (Number.isFinite(logit) ? 0 : logit));
  return { z: next, worked: [exactly(1), exactly(count), 1 / count] };
};

export const topK = (k) => (z, id) =>
  cut(z, id, rankedBy((each) => -z[each], z).slice(0, k), () => [exactly(k)]);

export const topP = (goal, mustExceed) => (z, id) => {
  const kept = prefixTo(
    goal,
    mustExceed,
    rankedBy((each) => -z[each], z),
    softmax(z),
  );
  return cut(z, id, kept, (mass) => [mass, exactly(goal)]);
};

export const minP = (share) => (z, id) => {
  const p = softmax(z);
  const best = Math.max(...p);
  const kept = [...p.keys()].filter((each) => p[each] >= share * best);
  return cut(z, id, kept, () => [exactly(share), best, share * best]);
};

export const typicalP = (goal, mustExceed) => (z, id) => {
  const p = softmax(z);
  const entropy = -sum(p.map((share) => share && share * Math.log(share)));
  const distance = (each) => Math.abs(-Math.log(p[each]) - entropy);
  const kept = prefixTo(goal, mustExceed, rankedBy(distance, z), p);
  return cut(z, id, kept, (mass) => [entropy, mass, exactly(goal)], [p[id], entropy, distance(id)]);
};

/** The numbers of every line of Maths. `u` is undefined unless it drew the token. */
export function expectedNumbers(logits, stages, id, u) {
  const lines = [];
  let z = logits;
  for (const stage of stages) {
    const { z: next, rule = [], worked } = stage(z, id);
    lines.push([...rule, ...(z[id] > -Infinity ? worked : [exactly(0)])]);
    z = next;
  }
  // The sum under the softmax has up to five terms, or else three and one for all the others.
  const falling = logits.toSorted((a, b) => b - a);
  const terms =
    falling.length <= 5
      ? falling
      : [...falling.slice(0, 3), Math.log(sum(falling.slice(3).map(Math.exp)))];
  lines.unshift([logits[id], ...terms, softmax(logits)[id]]);
  const p = softmax(z);
  const draw = u === undefined ? [] : [sum(p.slice(0, id)), u, sum(p.slice(0, id + 1))];
  return [...lines, draw, [exactly(2), -sum(p.map((share) => share && share * Math.log2(share)))]];
}
