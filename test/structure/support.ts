/** A line for each GameObject: its name, indented by its depth, and its components. */
export async function outlineOf({ result }, scene?) {
  const { nodes } = await result("get_hierarchy", { scene, maxDepth: 20, limit: 500 });
  return nodes.map(({ depth, name, components }) => `${" ".repeat(depth)}${name}: ${components.join(" ")}`);
}
