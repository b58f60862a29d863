using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Sceneward.Editor.TestFramework")]
