import type { Node } from "web-tree-sitter";
import { clip } from "../../common/text-budget.ts";
import type { Conditions } from "./conditions.ts";
import type { Attribute, FieldDeclaration, NamespaceScope, TypeDeclaration } from "./declarations.ts";
import { compactText, readExpression } from "./expressions.ts";
import type { CSharpSource } from "./source.ts";

const kinds: Record<string, TypeDeclaration["kind"]> = {
  class_declaration: "class",
  record_declaration: "class",
  struct_declaration: "struct",
  interface_declaration: "interface",
  enum_declaration: "enum",
  delegate_declaration: "delegate",
};

/** Only these attributes bear on what Unity saves or attaches. */
const keptAttributes = new Set([
  "Serializable",
  "SerializeField",
  "SerializeReference",
  "NonSerialized",
  "SyncVar",
  "FormerlySerializedAs",
  "HideInInspector",
  "RequireComponent",
  "DisallowMultipleComponent",
  "Flags",
]);

export const nestingLimit = 64;

/** A declaration's children, sorted out once, since each look at a node is a call into WebAssembly. */
interface Parts {
  modifiers: string[];
  attributeLists: Node[];
  byType: Map<string, Node>;
}

/** Collects the types of one syntax tree. */
export class TreeReader {
  readonly types: TypeDeclaration[] = [];
  isTooDeep = false;
  readonly #source: CSharpSource;

  constructor(readonly conditions: Conditions) {
    this.#source = conditions.source;
  }

  readFile(root: Node): void {
    this.#readMembers(root, [{ name: "", usings: [], aliases: [] }], undefined, 0);
  }

  #readMembers(list: Node | null, around: NamespaceScope[], outer: number | undefined, depth: number): void {
    this.isTooDeep ||= Math.max(depth, around.length) > nestingLimit;
    const owner = outer === undefined ? undefined : this.types[outer];
    let scopes = around;
    for (const node of list?.namedChildren ?? []) {
      if (this.isTooDeep) return;
      const { type } = node;
      const kind = kinds[type];
      if (kind) this.#readType(node, kind, scopes, outer, depth);
      else if (type === "using_directive") readUsing(node, scopes[0]);
      else if (type === "file_scoped_namespace_declaration") scopes = entered(around, node);
      else if (type === "namespace_declaration") {
        this.#readMembers(node.childForFieldName("body"), entered(scopes, node), undefined, depth + 1);
      } else if (type === "ERROR") this.#readMembers(node, scopes, outer, depth + 1);
      else if (!owner) continue;
      else if (type === "field_declaration") this.#readFields(node, owner);
      else if (type === "property_declaration") this.#readProperty(node, owner);
      else if (type === "method_declaration") this.#readMethod(node, owner);
      else if (type === "enum_member_declaration") this.#readEnumMember(node, owner);
    }
  }

  #readType(
    node: Node,
    kind: TypeDeclaration["kind"],
    scopes: NamespaceScope[],
    outer: number | undefined,
    depth: number,
  ): void {
    const { modifiers, attributeLists, byType } = partsOf(node);
    const baseList = byType.get("base_list");
    const named = this.#named(node);
    this.types.push({
      ...named,
      // Where the list of bases is what an `#if` chooses, the declaration is one of several.
      condition: this.conditions.at(baseList?.firstNamedChild?.startIndex ?? -1) ?? named.condition,
      kind,
      modifiers,
      scopes,
      outer,
      typeParameters: (byType.get("type_parameter_list")?.namedChildren ?? []).map((parameter) =>
        compactText(parameter.childForFieldName("name")),
      ),
      bases: (baseList?.namedChildren ?? []).map(compactText),
      attributes: this.#attributes(attributeLists),
      fields: [],
      methods: [],
      constants: [],
    });
    this.#readMembers(node.childForFieldName("body"), scopes, this.types.length - 1, depth + 1);
  }

  #readFields(node: Node, owner: TypeDeclaration): void {
    const { modifiers, attributeLists, byType } = partsOf(node);
    if (modifiers.includes("static")) return;
    const [typeNode, ...variables] = byType.get("variable_declaration")?.namedChildren ?? [];
    const attributes = this.#attributes(attributeLists);
    for (const variable of variables) {
      const { name, line, condition } = this.#named(variable);
      const value = variable.child(1)?.type === "=" ? variable.lastChild : null;
      if (modifiers.includes("const")) {
        owner.constants.push({ name, condition, expression: readExpression(value, this.#source) });
      } else {
        const initializer = this.#initializer(value);
        owner.fields.push({ name, line, condition, modifiers, type: compactText(typeNode), attributes, initializer });
      }
    }
  }

  #readProperty(node: Node, owner: TypeDeclaration): void {
    const { modifiers, attributeLists, byType } = partsOf(node);
    const accessors = byType.get("accessor_list")?.namedChildren;
    if (!accessors) return;
    const named = this.#named(node);
    const type = compactText(node.childForFieldName("type"));
    const setter = accessors.find((accessor) => accessor.childForFieldName("name")?.text === "set");
    if (setter) {
      const own = partsOf(setter).modifiers;
      const merged = own.length > 0 ? [...own, ...modifiers.filter((word) => word === "static")] : modifiers;
      owner.methods.push({
        ...named,
        name: `set_${named.name}`,
        modifiers: merged,
        parameters: [type],
        returns: "void",
      });
    }
    const onField = attributeLists.filter((list) => compactText(list.firstNamedChild) === "field:");
    if (onField.length === 0 || modifiers.includes("static")) return;
    owner.fields.push({
      ...named,
      modifiers: setter ? [] : ["readonly"],
      type,
      attributes: this.#attributes(onField),
      isProperty: true,
      initializer: this.#initializer(node.childForFieldName("value")),
    });
  }

  #readMethod(node: Node, owner: TypeDeclaration): void {
    const { modifiers, byType } = partsOf(node);
    // The grammar puts the type of a `params` array directly in the list.
    const parameters = (byType.get("parameter_list")?.namedChildren ?? [])
      .filter(({ type }) => type !== "identifier" && type !== "attribute_list")
      .map((parameter) =>
        compactText(parameter.type === "parameter" ? parameter.childForFieldName("type") : parameter),
      );
    const returns = compactText(node.childForFieldName("returns"));
    owner.methods.push({ ...this.#named(node), modifiers, parameters, returns });
  }

  #readEnumMember(node: Node, owner: TypeDeclaration): void {
    const { name, condition } = this.#named(node);
    const value = node.childForFieldName("value");
    owner.constants.push({ name, condition, expression: value && readExpression(value, this.#source) });
  }

  #named(node: Node): { name: string; line: number; condition: string | undefined } {
    const name = node.childForFieldName("name") ?? node;
    const start = name.startIndex;
    return { name: compactText(name), line: this.#source.lineAt(start), condition: this.conditions.at(start) };
  }

  #initializer(value: Node | null): FieldDeclaration["initializer"] {
    if (!value) return undefined;
    const text = clip(this.#source.text.slice(value.startIndex, value.endIndex), 120);
    return { text, expression: readExpression(value, this.#source) };
  }

  #attributes(lists: readonly Node[]): Attribute[] {
    return lists
      .flatMap((list) => list.namedChildren)
      .flatMap((attribute) => {
        const name = compactText(attribute.childForFieldName("name")).replace(/^.*[.:]|Attribute$/g, "");
        if (!keptAttributes.has(name)) return [];
        const values = (attribute.namedChild(1)?.namedChildren ?? []).flatMap(({ lastNamedChild: value }) => {
          if (value?.type === "typeof_expression") return [compactText(value.childForFieldName("type"))];
          const constant = readExpression(value, this.#source);
          return constant && "value" in constant ? [String(constant.value)] : [];
        });
        return [{ name, values, condition: this.conditions.at(attribute.startIndex) }];
      });
  }
}

function partsOf(node: Node): Parts {
  const parts: Parts = { modifiers: [], attributeLists: [], byType: new Map() };
  for (const child of node.namedChildren) {
    const { type } = child;
    if (type === "modifier") parts.modifiers.push(child.text);
    else if (type === "attribute_list") parts.attributeLists.push(child);
    else parts.byType.set(type, child);
  }
  return parts;
}

function readUsing(node: Node, scope: NamespaceScope | undefined): void {
  const alias = node.childForFieldName("name");
  const target = compactText(node.lastNamedChild);
  if (alias) scope?.aliases.push([compactText(alias), target]);
  else scope?.usings.push(target);
}

/** `namespace A.B` opens two scopes. */
function entered(scopes: NamespaceScope[], namespace: Node): NamespaceScope[] {
  const result = [...scopes];
  for (const part of compactText(namespace.childForFieldName("name")).split(".", nestingLimit)) {
    const around = result[0]?.name;
    result.unshift({ name: around ? `${around}.${part}` : part, usings: [], aliases: [] });
  }
  return result;
}
