/** A node that lies on a cycle, if any that `starts` lead to does. It does not recurse. */
export function findCycle<Node>(
  starts: readonly Node[],
  next: (node: Node) => readonly Node[],
): Node | undefined {
  const isOnPath = new Map<Node, boolean>();
  const path: { node?: Node; next: readonly Node[]; taken: number }[] = [
    { next: starts, taken: 0 },
  ];
  while (path.length > 0) {
    const top = path[path.length - 1];
    const node = top.next[top.taken++];
    if (node === undefined) isOnPath.set(path.pop()!.node!, false);
    else if (isOnPath.get(node)) return node;
    else if (!isOnPath.has(node)) {
      isOnPath.set(node, true);
      path.push({ node, next: next(node), taken: 0 });
    }
  }
  return undefined;
}
