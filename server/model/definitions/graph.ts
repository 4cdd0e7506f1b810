/** Tarjan's algorithm, with its own stack so that a chain of any length fits. A component follows all that it leads to. */
export function stronglyConnected<Node>(nodes: readonly Node[], next: (node: Node) => readonly Node[]): Node[][] {
  interface Visit {
    readonly node: Node;
    readonly order: number;
    readonly targets: Iterator<Node, unknown>;
    /** Its place on the stack of open nodes. */
    readonly depth: number;
    lowest: number;
  }
  const components: Node[][] = [];
  /** A node's order while it is open, and Infinity once it is in a component. */
  const orders = new Map<Node, number>();
  const open: Node[] = [];
  const path: Visit[] = [];
  const enter = (node: Node): void => {
    const order = orders.size;
    orders.set(node, order);
    path.push({ node, order, lowest: order, depth: open.push(node) - 1, targets: next(node).values() });
  };

  for (const start of nodes) {
    if (!orders.has(start)) enter(start);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const target = visit.targets.next();
      if (!target.done) {
        const order = orders.get(target.value);
        if (order === undefined) enter(target.value);
        else visit.lowest = Math.min(visit.lowest, order);
        continue;
      }
      path.pop();
      const caller = path.at(-1);
      if (caller) caller.lowest = Math.min(caller.lowest, visit.lowest);
      if (visit.lowest < visit.order) continue;
      const component = open.splice(visit.depth);
      for (const node of component) orders.set(node, Infinity);
      components.push(component);
    }
  }
  return components;
}

/** The shortest path, with both ends. Undefined when there is none among the first `budget` edges looked at. */
export function shortestPath<Node>(
  from: Node,
  to: Node,
  next: (node: Node) => Iterable<Node>,
  budget: number,
): Node[] | undefined {
  const cameFrom = new Map<Node, Node | undefined>([[from, undefined]]);
  let left = budget;
  for (const node of cameFrom.keys()) {
    if (cameFrom.has(to)) break;
    for (const target of next(node)) {
      if (left-- === 0) return undefined;
      if (!cameFrom.has(target)) cameFrom.set(target, node);
      if (target === to) break;
    }
  }
  if (!cameFrom.has(to)) return undefined;
  const path: Node[] = [];
  for (let node: Node | undefined = to; node !== undefined; node = cameFrom.get(node)) path.push(node);
  return path.reverse();
}
