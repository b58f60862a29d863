import type { Form } from "./form.ts";

/** The first key is at time 0, and a second at time 1. */
function curve(name: string, ...values: number[]): string {
  const keys = values.map(
    (value, time) => `  - serializedVersion: 3
    time: ${time}
    value: ${value}
    inSlope: 0
    outSlope: 0
    tangentMode: 0
    weightedMode: 0
    inWeight: 0.33333334
    outWeight: 0.33333334`,
  );
  return `${name}:
  serializedVersion: 2
  m_Curve:
${keys.join("\n")}
  m_PreInfinity: 2
  m_PostInfinity: 2
  m_RotationOrder: 4`;
}

export const audioAndAnimationForms = {
  AudioListener: { classId: 81, fields: "m_Enabled: 1" },
  AudioSource: {
    classId: 82,
    fields: `
m_Enabled: 1
serializedVersion: 4
OutputAudioMixerGroup: {fileID: 0}
m_audioClip: {fileID: 0}
m_Resource: {fileID: 0} # from 6000.0
m_PlayOnAwake: 1
m_Volume: 1
m_Pitch: 1
Loop: 0
Mute: 0
Spatialize: 0
SpatializePostEffects: 0
Priority: 128
DopplerLevel: 1
MinDistance: 1
MaxDistance: 500
Pan2D: 0
rolloffMode: 0
BypassEffects: 0
BypassListenerEffects: 0
BypassReverbZones: 0
${curve("rolloffCustomCurve", 1, 0)}
${curve("panLevelCustomCurve", 0)}
${curve("spreadCustomCurve", 0)}
${curve("reverbZoneMixCustomCurve", 1)}`,
  },
  Animator: {
    classId: 95,
    fields: `
serializedVersion: 5 # before 6000.0
serializedVersion: 7 # from 6000.0
m_Enabled: 1
m_Avatar: {fileID: 0}
m_Controller: {fileID: 0}
m_CullingMode: 0
m_UpdateMode: 0
m_ApplyRootMotion: 0
m_LinearVelocityBlending: 0
m_StabilizeFeet: 0
m_AnimatePhysics: 0 # from 6000.0
m_WarningMessage:
m_HasTransformHierarchy: 1
m_AllowConstantClipSamplingOptimization: 1
m_KeepAnimatorStateOnDisable: 0
m_WriteDefaultValuesOnDisable: 0`,
  },
  Animation: {
    classId: 111,
    unknownFrom: [6000, 1],
    fields: `
m_Enabled: 1
serializedVersion: 3 # before 6000.0
serializedVersion: 4 # from 6000.0
m_Animation: {fileID: 0}
m_Animations: []
m_WrapMode: 0
m_PlayAutomatically: 1
m_AnimatePhysics: 0
m_UpdateMode: 0 # from 6000.0
m_CullingType: 0`,
  },
  PlayableDirector: {
    classId: 320,
    unknownFrom: [6000, 1],
    fields: `
m_Enabled: 1
serializedVersion: 3
m_PlayableAsset: {fileID: 0}
m_InitialState: 1
m_WrapMode: 2
m_DirectorUpdateMode: 1
m_InitialTime: 0
m_SceneBindings: []
m_ExposedReferences:
  m_References: []`,
  },
} satisfies Record<string, Form>;
