// 95% intervals for shares of comments, where one author's comments are not independent.
// This is byname/analysis/intervals.py for one entity at a time; the tests compare the two.

const COVERAGE = 0.95;
const NO_VARIANCE = 1e-15;

/** A group of comments, from a Map of each author's number of comments in it. */
export function commentGroup(sizes) {
  const total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  const scale = (author) => Math.sqrt(1 - 1 / sizes.size) / Math.max(total - sizes.get(author), 1);
  const scaled = (counts) => new Map(Array.from(counts, ([a, count]) => [a, count * scale(a)]));
  const quantile = studentQuantile(Math.max(sizes.size - 1, 1));
  return { total, authors: sizes.size, scaled, sizes: scaled(sizes), quantile, dots: new Map() };
}

/** An entity's share of a group as `value`, `low` and `high`.
 * `hits` is a Map of each author's number of comments in the group that name it. */
export function shareIn(group, hits) {
  const value = [...hits.values()].reduce((sum, count) => sum + count, 0) / group.total;
  const share = { group, value, hits: group.scaled(hits) };
  const variance = Math.max(covariance(share, share), 0);
  const trials =
    variance < NO_VARIANCE
      ? group.authors
      : Math.min(group.total, (value * (1 - value)) / variance);
  const pull = group.quantile ** 2 / trials;
  const middle = (value + pull / 2) / (1 + pull);
  const margin = Math.sqrt(pull * value * (1 - value) + pull ** 2 / 4) / (1 + pull);
  const [low, high] = [clamp(middle - margin, 0, value), clamp(middle + margin, value, 1)];
  return { ...share, variance, low, high };
}

/** How much higher one share is than another, as `value`, `low` and `high`. */
export function shareDifference(a, b) {
  const scale = Math.sqrt(a.variance * b.variance);
  const correlation = scale < NO_VARIANCE ? 0 : clamp(covariance(a, b) / scale, -1, 1);
  const margin = (x, y) => Math.sqrt(Math.max(x ** 2 + y ** 2 - 2 * correlation * x * y, 0));
  const value = a.value - b.value;
  return {
    value,
    low: value - margin(a.value - a.low, b.high - b.value),
    high: value + margin(a.high - a.value, b.value - b.low),
  };
}

/** The jackknife's sum over authors, multiplied out so that it takes only those with hits. */
function covariance(a, b) {
  const { dots, sizes } = a.group;
  if (!dots.has(b.group)) dots.set(b.group, dotProduct(sizes, b.group.sizes));
  return (
    dotProduct(a.hits, b.hits) -
    b.value * dotProduct(a.hits, b.group.sizes) -
    a.value * dotProduct(b.hits, sizes) +
    a.value * b.value * dots.get(b.group)
  );
}

function dotProduct(few, many) {
  let sum = 0;
  for (const [author, value] of few) sum += value * (many.get(author) ?? 0);
  return sum;
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Student's two-sided quantile, by bisection on the angle of Abramowitz and Stegun 26.7.3-4. */
function studentQuantile(degrees) {
  const odd = degrees % 2;
  function within(angle) {
    const cosine = Math.cos(angle);
    let sum = 0;
    for (let power = odd, term = cosine ** odd; power < degrees - 1; power += 2) {
      sum += term;
      term *= (cosine * cosine * (power + 1)) / (power + 2);
    }
    return odd ? ((angle + Math.sin(angle) * sum) * 2) / Math.PI : Math.sin(angle) * sum;
  }
  let [low, high] = [0, Math.PI / 2];
  while (high - low > 1e-12) {
    const middle = (low + high) / 2;
    if (within(middle) < COVERAGE) low = middle;
    else high = middle;
  }
  return Math.sqrt(degrees) * Math.tan(low);
}
