// Closures, prototypes, regular expressions, JSON, eval and calls into Java.
function Tree(depth) {
  this.children = depth ? [new Tree(depth - 1), new Tree(depth - 1)] : [];
}
Tree.prototype.size = function () {
  return this.children.reduce((sum, child) => sum + child.size(), 1);
};
print(new Tree(16).size());

var composite = [], primes = [];
for (var n = 2; n < 300000; n++) {
  if (composite[n]) continue;
  primes.push(n);
  for (var multiple = 2 * n; multiple < 300000; multiple += n) composite[multiple] = true;
}
var endings = {};
primes.join(" ").replace(/(\d)\b/g, (all, digit) => (endings[digit] = (endings[digit] || 0) + 1));
print(JSON.stringify(endings), JSON.parse(JSON.stringify(primes.map(p => ({ p: p, root: Math.sqrt(p) }))))[999].root);

var total = 0;
for (var i = 0; i < 1000; i++) total += eval("(function (x) { return x * " + i + "; })")(0.5);
print(total);

var sorted = new java.util.TreeMap(new java.util.Comparator({ compare: (a, b) => b - a }));
primes.slice(0, 5000).forEach(p => sorted.put(p, p.toString(16)));
print(sorted.firstEntry());
print("done");
