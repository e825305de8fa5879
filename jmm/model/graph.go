package model

import "slices"

// graph is the room that the axioms' searches for cycles reuse.
type graph struct {
	nodes []node
	marks []mark

	// The nearest events in program order that are not on an event's own variable.
	nextElsewhere, previousElsewhere []ID
}

// node is an event, which may be in a graph once in each role.
type node struct {
	*Event
	role role
}

type role uint8

const (
	itself role = iota
	afterFence
	beforeFence
)

type mark uint8

const (
	unvisited mark = iota
	onPath
	finished
)

func (g *graph) of(x *Execution, member func(*Event) bool) *graph {
	g.nodes, g.marks = g.nodes[:0], g.marks[:0]
	for i := range x.Events {
		if e := &x.Events[i]; member(e) {
			g.add(node{e, itself})
		}
	}
	return g
}

func (g *graph) add(n node) { g.nodes, g.marks = append(g.nodes, n), append(g.marks, unvisited) }

func (g *graph) acyclic(edge func(a, b node) bool) bool {
	for i := range g.nodes {
		if g.marks[i] == unvisited && !g.visit(i, edge) {
			return false
		}
	}
	return true
}

func (g *graph) visit(to int, edge func(a, b node) bool) bool {
	g.marks[to] = onPath
	for from, a := range g.nodes {
		if g.marks[from] != finished && edge(a, g.nodes[to]) && (g.marks[from] == onPath || !g.visit(from, edge)) {
			return false
		}
	}
	g.marks[to] = finished
	return true
}

// returnsTo reports whether a node is in the graph, and a path leads from it back to it. It reorders the nodes.
func (g *graph) returnsTo(start node, edge func(a, b node) bool) bool {
	nodes, at := g.nodes, slices.Index(g.nodes, start)
	if at < 0 {
		return false
	}
	nodes[0], nodes[at] = start, nodes[0]
	for next, reached := 0, 1; next < reached; next++ {
		for i := reached; i < len(nodes); i++ {
			if to := nodes[i]; edge(nodes[next], to) {
				if edge(to, start) {
					return true
				}
				nodes[reached], nodes[i] = to, nodes[reached]
				reached++
			}
		}
	}
	return false
}

func (g *graph) findNeighbours(x *Execution) {
	n := len(x.Events)
	g.nextElsewhere, g.previousElsewhere = slices.Grow(g.nextElsewhere[:0], n)[:n], slices.Grow(g.previousElsewhere[:0], n)[:n]
	for i := range x.Events {
		e := &x.Events[i]
		g.nextElsewhere[i], g.previousElsewhere[i] = none, e.previous
		if e.previous != none && sameVariable(e, &x.Events[e.previous]) {
			g.previousElsewhere[i] = g.previousElsewhere[e.previous]
			continue
		}
		for id := e.previous; id != none && g.nextElsewhere[id] == none; id = x.Events[id].previous {
			g.nextElsewhere[id] = e.ID
		}
	}
}
