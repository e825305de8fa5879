package randomjava

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// generator expands templates. In one, %i, %l, %d and %f are expressions of those types, %c is a condition,
// %I, %L, %D and %F are variables, %b is a Box, %x is an index, %n is a small number, %s is a block,
// %k is the counter of a new loop, and %e is an exception that is being caught, or another new name.
// %g is a statement that a flag guards.
// In array loops, %v is a statement, and %w, %W, %G and %R are ints, longs, floats and doubles made of elements.
type generator struct {
	*rand.Rand
	counters []string
	names    int
}

func (g *generator) pick(choices string) string {
	all := strings.Split(choices, " | ")
	return strings.TrimSpace(all[g.IntN(len(all))])
}

const (
	intLeaves = `%I | %I | %I | %I | %n | %n | 0 | (-1) | 255 | 1000003 | Integer.MIN_VALUE | Integer.MAX_VALUE | ia.length | ia[%x] | ba[%x] | ca[%x] | %b.b | %b.c`
	ints      = `(%i + %i) | (%i - %i) | (%i * %i) | (%i / %i) | (%i %% %i) | (%i / %n) | (%i %% %n) | (%i / -%n) | (%i * %n) | (%i & %i) | (%i| %i) | (%i ^ %i) |
		 (%i << %i) | (%i >> %i) | (%i >>> %i) | (%i >>> %n) | (-%i) | (~%i) | ((int) %l) | ((int) %d) | ((int) %f) | ((byte) %i) | ((int) (char) %i) |
		 ((short) %i) | (%c ? %i : %i) | (%c ? 1 : 0) | Math.min(%i, %i) | Math.max(%i, %i) | Math.abs(%i) | Integer.bitCount(%i) |
		 Long.numberOfLeadingZeros(%l) | Integer.numberOfTrailingZeros(%i) | Integer.rotateLeft(%i, %i) | Integer.reverseBytes(%i) |
		 Long.compare(%l, %l) | Double.compare(%d, %d) | Float.floatToIntBits(%f) | %b.mix(%i) | new Box(%i, %l).mix(%i) | (%I++) | (%I = %i) |
		 many(%i, %l, %d, %I, %F, %I, %L, %i, %D, p, %I) | ((Integer) (int) %i).hashCode() | Arrays.mismatch(ia, ib) | ((Odd) p).mix(%i) | new int[] {%i, %i}[%i & 1]`
	longLeaves = `%L | %L | %L | la[%x] | ((long) %I) | %nL | 6364136223846793005L | 0xffffffffL | Long.MIN_VALUE | (-1L)`
	longs      = `(%l + %l) | (%l - %l) | (%l * %l) | (%l / %l) | (%l %% %l) | (%l / %n) | (%l %% %n) | (%l / 1000000007000L) | (%l & %l) | (%l| %l) | (%l ^ %l) |
		 (%l << %i) | (%l >> %i) | (%l >>> %n) | (-%l) | ((long) %i) | ((long) %d) | ((long) %f) | (%c ? %l : %l) | Math.max(%l, %l) |
		 Math.multiplyHigh(%l, %l) | Math.multiplyExact(%l, (long) %i) | Long.rotateRight(%l, %i) | Long.reverseBytes(%l) | Double.doubleToLongBits(%d) |
		 Math.round(%d)`
	doubleLeaves = `%D | %D | da[%x] | 0.0 | (-0.0) | 1.5 | ((double) %I)`
	doubles      = `(%d + %d) | (%d - %d) | (%d * %d) | (%d / %d) | (%d %% 7.5) | (-%d) | Math.abs(%d) | Math.sqrt(%d) | Math.floor(%d) | Math.ceil(%d) |
		 Math.rint(%d) | Math.sin(%d) | Math.cos(%d) | Math.log(%d) | Math.pow(%d, 2) | Math.pow(%d, %d) | Math.tan(%d) | Math.atan2(%d, %d) |
		 Math.log10(%d) | Math.log1p(%d) | Math.expm1(%d) | Math.tanh(%d) | Math.sinh(%d) | Math.cosh(%d) | Math.signum(%d) | Math.IEEEremainder(%d, %d) |
		 new double[] {%d, %d}[%i & 1] | (%d %% %d) | Math.max(%d, %d) | Math.min(%d, %d) | ((double) %l) | ((double) %f) | (%c ? %d : %d)`
	floatLeaves = `%F | %F | fa[%x] | 0.25f | ((float) %I)`
	floats      = `(%f + %f) | (%f - %f) | (%f * %f) | (%f / %f) | (-%f) | (%f %% %f) | Math.min(%f, %f) | Math.abs(%f) | ((float) %d) | ((float) %l)`
	plainTests  = `(%I > %n) | (i0 < 0) | (i1 == 0) | (p == null) | (p instanceof Odd) | ((%I & 1) == 0) | (ia == ib) | (q == r)`
	tests       = `(%i < %i) | (%i >= %i) | (%i == %i) | (%l > %l) | (%l != %l) | (%d < %d) | (%d >= %d) | (%d == %d) | (%d != %d) | (%f <= %f) | (%f > %f) |
		 (!%c) | (%c && %c) | (%c|| %c) | ((%i & %i) != 0)`

	plainStatements = `%I = %i; | %I += %i; | %I ^= %i; | %L = %l; | %L += %l; | %D = %d; | %D += %d; | %F = %f; | ia[%x] = %i; | ib[%x] += %i; | la[%x] = %l; |
		 ba[%x] = (byte) %i; | ca[%x] = (char) %i; | da[%x] = %d; | fa[%x] = %f; | %b.b = (byte) %i; | %b.c = (char) %i; | %b.v += %i; | %b.add(%i); |
		 q = new Box(%i, %l); | if (%c) r = q; | if (%c) kept = %b; | r.next = new Box(%i, 0); | if (r.next != null) %I += r.next.i; |
		 if (i0 < 0 && %c) throw new Stop(%i); | if (i1 < 0 && %c) return %l; | { int t = i2; i2 = i3; i3 = i4; i4 = t; } |
		 System.arraycopy(ia, %x, ib, %x, %i & 15); | System.arraycopy(ba, %x, ba, %x, %i & 63); | Arrays.fill(ca, (char) %i); | ib = ia.clone();`
	statements = `if (%c) %s | if (%c) %s else %s | synchronized (%b) %s | try %s finally { %I += 3; } | try %s catch (Stop %e) { %I += %e.code; } |
		 try %s catch (ArithmeticException| IndexOutOfBoundsException %e) %s | try %s catch (RuntimeException %e) { %I = 9; } finally { %L ^= 5; } |
		 switch (%i & 7) { case 0: %s case 1: %s break; case 4: %I++; break; default: %I--; } |
		 switch (%i %% 12) { case 0: i2++; case 1: i3--; break; case 2: l1++; break; case 3: i4 *= 3; break; case 5: d1++; break; case 6: i5 ^= 9; case 7: l2--; break; case 9: %s } |
		 switch (%I) { case -1: %s break; case 1000: i2 = 1; break; case Integer.MAX_VALUE: i3 = 2; break; case Integer.MIN_VALUE: i4 = 3; }`
	loops = `for (int %k = 0; %k < %n; %k++) %s | for (int %k = i0 & 7; %k <= (i1 & 31); %k += 3) %s | for (int %k = 20; %k > (i0 & 15) - 2; %k--) %s |
		 { int %k = 0; do { %s if (%c) continue; %s if (%c) break; } while (++%k < %n); } |
		 for (int %k = Integer.MAX_VALUE - 9; %k < Integer.MAX_VALUE - (i0 & 3) && %k > 0; %k += 2) %s`
	// In these, a flag that no loop changes is all that makes an access safe.
	nests   = `for (int %k = 0; %k < %n; %k++) { %g for (int %e = 0; %e < (i1 & 7); %e++) { %g %g } } | for (int %k = i0 & 7; %k > 0; %k--) { for (int %e = 0; %e < 5; %e++) { %g } }`
	guarded = `if (odd) i2 += ((Odd) p).own.length; | if (odd) i3 ^= ((Odd) p).own[1]; | if (odd) ((Odd) p).own[2]++; | if (box) p.i += 2; | l2 += box ? p.l : 1; |
		 if (array) i4 += ib.length; | if (array && ib.length > 0) ib[0]++; | if (p != null) i5 += p.b; | kept = new Box(); | q.i += i2;`
	// These run over whole arrays, and so do not nest.
	arrayLoops = `for (int %k = 0; %k < ia.length; %k++) %s | for (int %k = ia.length - 1; %k >= 0; %k--) %s | for (int %k = 1; %k < ib.length - 1; %k += 2) %s |
		 for (int %k = i0 & 3; %k < ia.length; %k++) { %v } | for (int %k = 1; %k < ia.length - 1; %k++) { %v %v } | for (int %k = 0; %k <= ib.length - 2; %k++) { %v } |
		 for (int %k = ia.length - 2; %k > (i0 & 3); %k--) { %v %v } | for (int %k = ib.length - 2; %k >= 1; %k--) { %v } | for (int %k = ib.length - 2; %k > 0; %k -= 3) { %v } |
		 for (int %k = 0; %k < ia.length / 2 - 1; %k++) { ia[2 * %k + 1] += %w; } | for (int %k = 0; %k < ia.length - 1; %k += 2) { ib[%k] = ia[%k + 1]; } |
		 for (int %k = i0 & 3; %k < ia.length - 2; %k += 2) { ib[%k + 1] += ia[%k] * i1; ib[%k + 2] += ia[%k + 1] * i1; } |
		 for (int %k = 1; %k < ia.length - 1; %k++) { ib[ia.length - %k] = %w; } | { int %e = i1 & 3; for (int %k = 1; %k < ia.length - 3; %k++) { ib[%e++] = %w; } i4 += %e; } |
		 for (long %e = i0 & 3; %e < ia.length - 1; %e++) { ia[(int) %e] += (int) (%e * l1 >> 7); l2 += %e; } |
		 for (int %k = 1; %k < ia.length - 1; %k++) { if (i0 > 9) i5 += 7 / i1; %v } | for (p.i = i1 & 3; p.i < ia.length - 1; p.i++) { ia[p.i] += q.i; sl += p.i; } |
		 for (int %k = i1 & 3; %k < ba.length - 8; %k += 4) { INTS.set(ba, %k + (i0 & 3), (int) INTS.get(ba, %k) * 3 + %k); } |
		 for (int %k = 0; %k < ba.length / 4 - 1; %k++) { ba[%k + (i0 & 3)] = (byte) ((int) INTS.get(ba, 4 * %k) >> 9); }`
	// These are what a vectoriser takes, or must refuse.
	elementwise = `ia[%x] = %w; | ib[%x] = %w; | ib[%x] = %w; | i4 += %w; | i5 ^= %w; | la[%x] = (la[%x] << 3) + l1 ^ la[%x] >>> 7; | l2 += la[%x]; |
		 da[%x] = da[%x] * d1 + 1.5; | fa[%x] = fa[%x] / f1 - fa[%x]; | d1 += da[%x]; | ba[%x] = (byte) (ba[%x] + i1); | ca[%x] ^= 32; | i2 = i2 * 31 + ba[%x]; |
		 i3 = 31 * i3 + ia[%x]; | i4 += ca[%x] & 255; | i2 = Math.max(i2, ia[%x]); | ia[%x] = ba[%x] & 0xff; | la[%x] = la[%x] * l1 + (la[%x] >> %n); |
		 ba[%x] = (byte) (ba[%x] >> %n ^ ba[%x] << 3); | ba[%x] = (byte) ((ba[%x] & 255) >> 2); | ca[%x] = (char) ((ca[%x] >> 5) + ((short) ca[%x] >>> %n)); |
		 da[%x] = Math.fma(da[%x], d1, ia[%x]); | da[%x] = -Math.floor(Math.abs(da[%x])); | fa[%x] = -Math.abs((float) %w); |
		 ia[%x] = %w; | la[%x] = %W; | la[%x] = %W; | da[%x] = %R; | da[%x] = %R; | fa[%x] = %G; | fa[%x] = %G; | ba[%x] = (byte) %w; | ca[%x] = (char) %w; |
		 l2 ^= %W; | l1 = Math.min(l1, %W); | i4 += 3; | p.i += %w; | sl ^= %W; | p.b = ba[%x]; | r.i++; | i3 *= %w| 1;`
	lanes = `ia[%x] | ib[%x] | i1 | %n | %j | (%w + %w) | (%w * %w) | (%w - %w) | (%w & %w) | (%w ^ %w) | (%w >>> %n) | (%w >> 3) | (%w << %n) | (-%w) | Math.abs(%w) |
		 ((int) %W) | ((int) %R) | ((int) %G) | ((byte) %w) | ((short) %w) | ((int) (char) %w) | (%w << %w) | (%w >> i1) | Integer.bitCount(%w) | Long.bitCount(%W) |
		 Long.numberOfLeadingZeros(%W) | Integer.numberOfTrailingZeros(%w) | Integer.rotateLeft(%w, %w) | Integer.reverseBytes(%w) | Math.round(%G) |
		 Math.min(%w, %w) | ((int) Short.reverseBytes((short) %w)) | (i0 > 20 ? Integer.reverseBytes(%w) : %w) | (%w / 1000003) | (%w / %n) | (%w %% %n) | (%w < %w ? i1 : 5) | (%W >= %W ? 1 : 0)`
	longLanes = `(%W + %W) | (%W * %W) | (%W & %W) | (%W >> %w) | (%W >>> %w) | (%W >> %n) | ((long) %w) | ((long) %R) | ((long) %G) | Math.abs(%W) | Math.max(%W, %W) |
		 Long.rotateRight(%W, %n) | Long.reverseBytes(%W) | Math.round(%R) | (%w != %w ? l0 : 3)`
	floatLanes  = `(%G + %G) | (%G * %G) | (-%G) | ((float) %w) | ((float) %W) | ((float) %R) | Math.min(%G, %G) | Math.max(%G, %G) | Math.signum(%G)`
	doubleLanes = `(%R - %R) | (%R / %R) | Math.abs(%R) | ((double) %w) | ((double) %W) | ((double) %G) | Math.min(%R, %R) | Math.max(%R, %R) | Math.signum(%R) | Math.rint(%R)`
)

func (g *generator) statements(count, depth int) string {
	var all strings.Builder
	for range count {
		choices := plainStatements
		switch roll := g.IntN(10); {
		case depth <= 0 || roll < 4:
		case roll < 7:
			choices = statements
		case len(g.counters) == 0 && g.IntN(5) == 0:
			choices = nests
		case len(g.counters) == 0 && roll > 7:
			choices = arrayLoops
		case len(g.counters) < 2:
			choices = loops
		}
		if choices == plainStatements {
			all.WriteString(g.expand(choices, 3) + "\n")
		} else {
			all.WriteString(g.expand(choices, depth) + "\n")
		}
	}
	return all.String()
}

func (g *generator) expression(leaves, branches string, depth int) string {
	if depth <= 0 || g.IntN(4) == 0 {
		return g.expand(leaves, 0)
	}
	return g.expand(branches, depth-1)
}

// expand fills in one of some templates, which are separated by a bar between blanks.
func (g *generator) expand(choices string, depth int) string {
	template := g.pick(strings.Join(strings.Fields(choices), " "))
	g.names++
	name := fmt.Sprint(g.names)
	if strings.Contains(template, "%k") {
		g.counters = append(g.counters, "k"+name)
		defer func() { g.counters = g.counters[:len(g.counters)-1] }()
	}
	var text strings.Builder
	for {
		before, after, found := strings.Cut(template, "%")
		if text.WriteString(before); !found {
			return text.String()
		}
		text.WriteString(g.hole(after[0], name, depth))
		template = after[1:]
	}
}

func (g *generator) hole(sort byte, name string, depth int) string {
	switch sort {
	case 'i':
		return g.expression(intLeaves, ints, depth)
	case 'l':
		return g.expression(longLeaves, longs, depth)
	case 'd':
		return g.expression(doubleLeaves, doubles, depth)
	case 'f':
		return g.expression(floatLeaves, floats, depth)
	case 'c':
		return g.expression(plainTests, tests, depth)
	case 'I':
		return g.pick("i0 | i1 | i2 | i2 | i3 | i3 | i4 | i5 | si | q.i | r.i")
	case 'L':
		return g.pick("l0 | l1 | l1 | l2 | sl | q.l")
	case 'D':
		return g.pick("d0 | d1 | d1 | sd | q.d")
	case 'F':
		return g.pick("f0 | f1")
	case 'b':
		return g.pick("p | q | q | r")
	case 'n':
		return g.pick("1 | 2 | 3 | 4 | 5 | 7 | 8 | 10 | 16 | 31 | 33")
	case 'x':
		if len(g.counters) > 0 && g.IntN(8) > 0 {
			return g.hole('j', name, depth) + g.pick(" |  |  |  |  | + 1 | - 1")
		}
		return g.expand("%n | (%I & 63) | (i1 & 7)", 0)
	case 'j':
		return g.counters[len(g.counters)-1]
	case 's':
		return "{\n" + g.statements(1+g.IntN(3), depth-1) + "}"
	case 'g':
		return g.expand(guarded, 0)
	case 'v':
		return g.expand(elementwise, 3)
	case 'w':
		return g.expression("ia[%x] | ib[%x] | ia[%j] | ba[%j] | ((int) ca[%j]) | %j | i1", lanes, depth)
	case 'W':
		return g.expression("la[%j] | la[%j] | l0", longLanes, depth)
	case 'G':
		return g.expression("fa[%j] | fa[%j] | f0", floatLanes, depth)
	case 'R':
		return g.expression("da[%j] | da[%j] | d0", doubleLanes, depth)
	case 'k', 'e':
		return string(sort) + name
	}
	return string(sort)
}
