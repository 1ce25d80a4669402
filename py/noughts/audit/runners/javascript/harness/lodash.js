// The part of Lodash and Underscore that games use. Any other is an error, and so gives no verdict.

const valuesOf = (things) => (Array.isArray(things) ? things : Object.values(things ?? []));
const byKey = (key) => (typeof key === "string" ? (each) => each[key] : (key ?? ((same) => same)));
const asArrays = (name) => (things, test) => {
  if (typeof test === "object") halt("unknown", `It gives _.${name} a pattern.`);
  return valuesOf(things)[name](byKey(test));
};
const leading = (sign) => (things, key) => {
  const worth = (each) => sign * byKey(key)(each);
  return valuesOf(things).reduce((best, each) => (worth(each) > worth(best) ? each : best));
};

function deepCopy(value) {
  if (Array.isArray(value)) return value.map(deepCopy);
  if (value === null || typeof value !== "object" || value instanceof PageNode) return value;
  const fields = Object.entries(value).map(([key, each]) => [key, deepCopy(each)]);
  return Object.assign(Object.create(Object.getPrototypeOf(value)), Object.fromEntries(fields));
}

const lodash = {
  ...eachNamed("map filter find findIndex every some forEach".split(" "), asArrays),
  ...{ each: asArrays("forEach"), cloneDeep: deepCopy },
  ...{ max: leading(1), maxBy: leading(1), min: leading(-1), minBy: leading(-1) },
  clone: (value) => (Array.isArray(value) ? [...value] : { ...value }),
  range: (from, to) => (to === undefined ? [...Array(from).keys()] : lodash.range(to).slice(from)),
  times: (count, make) => lodash.range(count).map((n) => byKey(make)(n)),
  random: (low, high) => (high === undefined ? draw(low + 1) : low + draw(high - low + 1)),
  sample: (things) => valuesOf(things)[draw(valuesOf(things).length || 1)],
  includes: (things, value) => valuesOf(things).includes(value),
  contains: (things, value) => valuesOf(things).includes(value),
  indexOf: (things, value) => things.indexOf(value),
  flatten: (things) => things.flat(),
  uniq: (things) => [...new Set(things)],
  without: (things, ...values) => things.filter((each) => !values.includes(each)),
  difference: (things, ...others) => lodash.without(things, ...others.flat()),
  intersection: (things, others) => lodash.uniq(things).filter((each) => others.includes(each)),
  isEqual: (one, other) => shown(one) === shown(other),
};
