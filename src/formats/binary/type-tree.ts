import type { ByteReader } from "../byte-reader.ts";

/** One field in the description that a binary file gives of each class in it. */
export interface TypeNode {
  type: string;
  name: string;
  /** What a text file writes as `serializedVersion`. */
  version: number;
  /** Its children are then the count and the element. */
  isArray: boolean;
  /** The next field starts at a multiple of four bytes. */
  isAligned: boolean;
  /** A text file writes it on one line, as `{x: 0, y: 0}`. */
  isInline: boolean;
  children: TypeNode[];
}

/** Unity itself serializes about 10 levels, and a list takes two here. */
const depthLimit = 60;
const alignedFlag = 0x4000;
const inlineFlag = 0x200000;
const sharedNameFlag = 0x80000000;

/** Names that Unity keeps in the engine. A file gives their byte offset in this list, so the order is part of the format. */
const sharedNames = Buffer.from(
  `AABB,AnimationClip,AnimationCurve,AnimationState,Array,Base,BitField,bitset,bool,char,ColorRGBA,Component,data,deque,
  double,dynamic_array,FastPropertyName,first,float,Font,GameObject,Generic Mono,GradientNEW,GUID,GUIStyle,int,list,
  long long,map,Matrix4x4f,MdFour,MonoBehaviour,MonoScript,m_ByteSize,m_Curve,m_EditorClassIdentifier,m_EditorHideFlags,
  m_Enabled,m_ExtensionPtr,m_GameObject,m_Index,m_IsArray,m_IsStatic,m_MetaFlag,m_Name,m_ObjectHideFlags,
  m_PrefabInternal,m_PrefabParentObject,m_Script,m_StaticEditorFlags,m_Type,m_Version,Object,pair,PPtr<Component>,
  PPtr<GameObject>,PPtr<Material>,PPtr<MonoBehaviour>,PPtr<MonoScript>,PPtr<Object>,PPtr<Prefab>,PPtr<Sprite>,
  PPtr<TextAsset>,PPtr<Texture>,PPtr<Texture2D>,PPtr<Transform>,Prefab,Quaternionf,Rectf,RectInt,RectOffset,second,set,
  short,size,SInt16,SInt32,SInt64,SInt8,staticvector,string,TextAsset,TextMesh,Texture,Texture2D,Transform,TypelessData,
  UInt16,UInt32,UInt64,UInt8,unsigned int,unsigned long long,unsigned short,vector,Vector2f,Vector3f,Vector4f,
  m_ScriptingClassIdentifier,Gradient,Type*,int2_storage,int3_storage,BoundsInt,m_CorrespondingSourceObject,
  m_PrefabInstance,m_PrefabAsset,FileSize,Hash128,RenderingLayerMask,fixed_array,EntityId,LoadableObjectId,
  LoadableSceneId,`.replace(/,\s*/g, "\0"),
);

const nameLengthLimit = 1000;

/** From Unity 5: a table of nodes, each with its depth, and then their names. */
export function readTypeTree(reader: ByteReader, format: number): TypeNode {
  const nodeSize = format >= 19 ? 32 : 24;
  const count = reader.count(nodeSize);
  const namesSize = reader.uint32();
  const start = reader.skip(count * nodeSize);
  const ownNames = reader.slice(namesSize);
  const end = reader.at;

  function nameAt(offset: number): string {
    const isShared = offset >= sharedNameFlag;
    const names = isShared ? sharedNames : ownNames;
    const from = offset % sharedNameFlag;
    const length = names.subarray(from, from + nameLengthLimit).indexOf(0);
    if (length >= 0) return names.toString("utf8", from, from + length);
    throw isShared
      ? reader.fault("binary", "the file is binary, and uses a type that only a newer Unity knows.")
      : reader.damaged("a field has no name");
  }

  const ancestors: TypeNode[] = [];
  for (let index = 0; index < count; index++) {
    reader.at = start + index * nodeSize;
    const version = reader.uint16();
    const depth = reader.uint8();
    const isArray = (reader.uint8() & 1) === 1;
    const type = nameAt(reader.uint32());
    const name = nameAt(reader.uint32());
    reader.skip(8);
    const node = typeNode({ type, name, version, isArray }, reader.uint32());
    if (depth > Math.min(ancestors.length, depthLimit) || (depth === 0 && index > 0)) {
      throw reader.damaged("a class's fields are out of order");
    }
    ancestors[depth - 1]?.children.push(node);
    ancestors.length = depth;
    ancestors.push(node);
  }
  reader.at = end;
  if (!ancestors[0]) throw reader.damaged("a class has no description");
  return ancestors[0];
}

/** Before Unity 5: each node is followed by its children. Old projects still hold settings in this form. */
export function readNestedTypeTree(reader: ByteReader, depth = 0): TypeNode {
  if (depth > depthLimit) throw reader.damaged("a class's fields are nested without end");
  const type = reader.terminatedText();
  const name = reader.terminatedText();
  reader.skip(8);
  const isArray = reader.uint32() === 1;
  const version = reader.uint32();
  const node = typeNode({ type, name, version, isArray }, reader.uint32());
  for (let left = reader.count(26); left > 0; left--) node.children.push(readNestedTypeTree(reader, depth + 1));
  return node;
}

function typeNode(fields: Pick<TypeNode, "type" | "name" | "version" | "isArray">, flags: number): TypeNode {
  return { ...fields, isAligned: (flags & alignedFlag) !== 0, isInline: (flags & inlineFlag) !== 0, children: [] };
}
