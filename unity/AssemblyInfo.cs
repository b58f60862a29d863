using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Sceneward.Editor.InputSystem")]
[assembly: InternalsVisibleTo("Sceneward.Editor.TestFramework")]
[assembly: InternalsVisibleTo("Sceneward.Editor.UiToolkit")]
[assembly: InternalsVisibleTo("Sceneward.Editor.UnityUi")]
