import { allLayers, type Form, layerMask } from "./form.ts";

const layers = `${layerMask("m_IncludeLayers")}\n${layerMask("m_ExcludeLayers")}`;

const collider = `m_Material: {fileID: 0}
${layers}
m_LayerOverridePriority: 0
m_IsTrigger: 0
m_ProvidesContacts: 0
m_Enabled: 1`;

const center = "m_Center: {x: 0, y: 0, z: 0}";

const collider2D = `m_Enabled: 1
serializedVersion: 3 # from 6000.0
m_Density: 1
m_Material: {fileID: 0}
${layers}
m_LayerOverridePriority: 0
${layerMask("m_ForceSendLayers", allLayers)}
${layerMask("m_ForceReceiveLayers", allLayers)}
${layerMask("m_ContactCaptureLayers", allLayers)}
${layerMask("m_CallbackLayers", allLayers)}
m_IsTrigger: 0
m_UsedByEffector: 0
m_UsedByComposite: 0 # before 6000.0
m_CompositeOperation: 0 # from 6000.0
m_CompositeOrder: 0 # from 6000.0
m_Offset: {x: 0, y: 0}`;

export const physicsForms = {
  BoxCollider: { classId: 65, fields: `${collider}\nserializedVersion: 3\nm_Size: {x: 1, y: 1, z: 1}\n${center}` },
  SphereCollider: { classId: 135, fields: `${collider}\nserializedVersion: 3\nm_Radius: 0.5\n${center}` },
  CapsuleCollider: {
    classId: 136,
    fields: `${collider}\nserializedVersion: 2\nm_Radius: 0.5\nm_Height: 1\nm_Direction: 1\n${center}`,
  },
  MeshCollider: {
    classId: 64,
    fields: `${collider}\nserializedVersion: 5\nm_Convex: 0\nm_CookingOptions: 30\nm_Mesh: {fileID: 0}`,
  },
  CharacterController: {
    classId: 143,
    fields: `
m_Material: {fileID: 0}
${layers}
m_LayerOverridePriority: 0
m_IsTrigger: 0 # before 6000.0
m_ProvidesContacts: 0
m_Enabled: 1
serializedVersion: 3
m_Height: 2
m_Radius: 0.5
m_SlopeLimit: 45
m_StepOffset: 0.3
m_SkinWidth: 0.08
m_MinMoveDistance: 0.001
${center}`,
  },
  Rigidbody: {
    classId: 54,
    fields: `
serializedVersion: 4 # before 6000.1
serializedVersion: 5 # from 6000.1
m_Mass: 1
m_Drag: 0 # before 6000.1
m_AngularDrag: 0.05 # before 6000.1
m_LinearDamping: 0 # from 6000.1
m_AngularDamping: 0.05 # from 6000.1
m_CenterOfMass: {x: 0, y: 0, z: 0}
m_InertiaTensor: {x: 1, y: 1, z: 1}
m_InertiaRotation: {x: 0, y: 0, z: 0, w: 1}
${layers}
m_ImplicitCom: 1
m_ImplicitTensor: 1
m_UseGravity: 1
m_IsKinematic: 0
m_Interpolate: 0
m_Constraints: 0
m_CollisionDetection: 0`,
  },
  FixedJoint: {
    classId: 138,
    unknownFrom: [6000, 1],
    fields: `
serializedVersion: 1 # from 6000.0
m_ConnectedBody: {fileID: 0}
m_ConnectedArticulationBody: {fileID: 0}
m_BreakForce: Infinity
m_BreakTorque: Infinity
m_EnableCollision: 0
m_EnablePreprocessing: 1
m_MassScale: 1
m_ConnectedMassScale: 1`,
  },
} satisfies Record<string, Form>;

export const physics2DForms = {
  BoxCollider2D: {
    classId: 61,
    fields: `
${collider2D}
m_SpriteTilingProperty:
  border: {x: 0, y: 0, z: 0, w: 0}
  pivot: {x: 0, y: 0}
  oldSize: {x: 0, y: 0}
  newSize: {x: 0, y: 0}
  adaptiveTilingThreshold: 0
  drawMode: 0
  adaptiveTiling: 0
m_AutoTiling: 0
serializedVersion: 2 # before 6000.0
m_Size: {x: 1, y: 1}
m_EdgeRadius: 0`,
  },
  CircleCollider2D: { classId: 58, fields: `${collider2D}\nserializedVersion: 2 # before 6000.0\nm_Radius: 0.5` },
  CapsuleCollider2D: { classId: 70, fields: `${collider2D}\nm_Size: {x: 0.5, y: 1}\nm_Direction: 0` },
  Rigidbody2D: {
    classId: 50,
    fields: `
serializedVersion: 4 # before 6000.0
serializedVersion: 5 # from 6000.0
m_BodyType: 0
m_Simulated: 1
m_UseFullKinematicContacts: 0
m_UseAutoMass: 0
m_Mass: 1
m_LinearDrag: 0 # before 6000.0
m_AngularDrag: 0.05 # before 6000.0
m_LinearDamping: 0 # from 6000.0
m_AngularDamping: 0.05 # from 6000.0
m_GravityScale: 1
m_Material: {fileID: 0}
${layers}
m_Interpolate: 0
m_SleepingMode: 1
m_CollisionDetection: 0
m_Constraints: 0`,
  },
} satisfies Record<string, Form>;
