/** An asset in the bundle "words", and a package that `file:../Local/tools` adds with no network. */
export const buildFiles = {
  "Assets/Words.txt": "hello\n",
  "Assets/Words.txt.meta":
    "fileFormatVersion: 2\nguid: 5b1f0c6a2d7e4b3f9a8c1d2e3f405162\nTextScriptImporter:\n  externalObjects: {}\n  userData: \n  assetBundleName: words\n  assetBundleVariant: \n",
  "Local/tools/package.json": '{ "name": "com.example.tools", "version": "1.2.3" }\n',
  "Local/tools/Example.Tools.asmdef": '{ "name": "Example.Tools", "includePlatforms": ["Editor"] }\n',
  "Local/tools/Hello.cs": 'static class Hello { [UnityEditor.MenuItem("Example/Hello")] static void Say() { } }\n',
};

export const localPackage = "file:../Local/tools";
