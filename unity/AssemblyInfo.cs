using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Sceneward.Editor.InputSystem")]
[assembly: InternalsVisibleTo("Sceneward.Editor.TestFramework")]
