import { createEngine } from "../../src/library/index.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { manifestWithUi, shop } from "./support.ts";

/** Notes each pointer event that its object gets. */
const listener = `using UnityEngine;
using UnityEngine.EventSystems;

public class Listener : MonoBehaviour, IPointerEnterHandler, IPointerExitHandler, IPointerDownHandler, IPointerUpHandler,
    IPointerClickHandler, IBeginDragHandler, IDragHandler, IEndDragHandler, IDropHandler
{
    public string heard = "";
    public bool throwsAtPress, destroysAtPress;

    public void OnPointerEnter(PointerEventData _) => heard += "enter ";
    public void OnPointerExit(PointerEventData _) => heard += "exit ";
    public void OnPointerUp(PointerEventData _) => heard += "up ";
    public void OnPointerClick(PointerEventData _) => heard += "click ";
    public void OnBeginDrag(PointerEventData _) => heard += "begin ";
    public void OnDrag(PointerEventData _) => heard += "drag ";
    public void OnEndDrag(PointerEventData _) => heard += "end ";
    public void OnDrop(PointerEventData data) => heard += $"drop:{data.pointerDrag.name} ";

    public void OnPointerDown(PointerEventData _)
    {
        heard += "down ";
        if (destroysAtPress) DestroyImmediate(gameObject);
        if (throwsAtPress) throw new System.InvalidOperationException("jammed");
    }
}`;

/** A menu in UI Toolkit, at twice its size. \`mishap\` names what is wrong with it. */
const menu = `using UnityEngine;
using UnityEngine.UIElements;

public class PauseMenu : MonoBehaviour
{
    public string mishap = "";
    public int resumed;
    public float swiped;
    public string code, motto;
    VisualElement box, resume, veil;
    TextField field;
    PanelSettings settings;

    static T At<T>(VisualElement parent, T element, string name, float left, float top, float width, float height)
        where T : VisualElement
    {
        (element.name, element.style.left, element.style.top) = (name, left, top);
        (element.style.width, element.style.height) = (width, height);
        parent.Add(element);
        return element;
    }

    void Start()
    {
        settings = ScriptableObject.CreateInstance<PanelSettings>();
        (settings.name, settings.scale) = ("Hud", 2);
        var document = gameObject.AddComponent<UIDocument>();
        document.panelSettings = settings;
        box = At(document.rootVisualElement, new VisualElement(), "box", 10, 10, 200, 100);
        box.style.overflow = Overflow.Hidden;
        box.RegisterCallback<PointerUpEvent>(up => swiped = up.position.x);
        resume = At(box, new Button(() => resumed++), "resume", 0, 0, 80, 20);
        field = At(box, new TextField { isDelayed = true }, "code", 0, 30, 80, 20);
        veil = At(document.rootVisualElement, new VisualElement(), "veil", 0, 0, 960, 540);
        var mottoField = GameObject.Find("Motto").AddComponent<TMPro.TMP_InputField>();
        mottoField.text = "old";
        mottoField.onSubmit.AddListener(text => motto = text);
    }

    void Update()
    {
        code = field.value;
        field.isReadOnly = mishap == "read-only";
        box.style.display = mishap == "display" ? DisplayStyle.None : DisplayStyle.Flex;
        box.style.opacity = mishap == "opacity" ? 0 : 1;
        box.visible = mishap != "visibility";
        box.SetEnabled(mishap != "disabled");
        resume.style.left = mishap == "scrolled" ? 300 : 0;
        resume.style.width = mishap == "empty" ? 0 : 80;
        resume.pickingMode = mishap == "ignored" ? PickingMode.Ignore : PickingMode.Position;
        veil.style.display = mishap == "veil" ? DisplayStyle.Flex : DisplayStyle.None;
        settings.sortingOrder = mishap == "below" ? -1 : 1;
        settings.targetTexture = mishap == "texture" ? RenderTexture.GetTemporary(8, 8, 0) : null;
        Cursor.lockState = mishap == "cursor" ? CursorLockMode.Locked : CursorLockMode.None;
    }
}`;

const calls = (method) => [{ target: "Till", method }];

const objects = [
  { name: "Till", components: { Shop: {}, PauseMenu: {} } },
  { ui: "Canvas", components: { CanvasScaler: { scaleFactor: 1.5 } } },
  { ui: "Panel", name: "Counter", components: { CanvasGroup: {}, Mask: {} } },
  { ui: "Button", name: "Buy", parent: "Counter", components: { Button: { onClick: calls("Buy") } } },
  { ui: "Toggle", name: "Gift", position: [0, -50, 0], components: { Toggle: { onValueChanged: calls("Wrap") } } },
  { ui: "Slider", position: [0, -100, 0], components: { Slider: { onValueChanged: calls("SetVolume") } } },
  {
    ui: "InputField",
    name: "Customer",
    position: [0, -150, 0],
    components: { InputField: { text: "old", characterLimit: 5, onSubmit: calls("Greet") } },
  },
  { ui: "Image", name: "Motto", position: [0, -250, 0] },
  { ui: "Image", name: "Card", position: [-300, 0, 0], components: { Listener: {} } },
  { ui: "Image", name: "Slot", position: [300, 0, 0], components: { Listener: {} } },
];

/** A game with both kinds of UI and only legacy input, in an Editor that has no focus. */
export async function openUiGame() {
  const root = copyExample();
  writeFiles(root, {
    ...manifestWithUi({ "com.unity.ugui": "2.0.0", "com.unity.modules.uielements": "1.0.0" }),
    ...shop,
    "Assets/Listener.cs": listener,
    "Assets/PauseMenu.cs": menu,
  });
  const editor = await startStandin(root, { flags: ["--no-reload-on-play", "--tick", "10"] });
  const engine = createEngine({ project: root });
  async function result(tool, args) {
    const answer = await engine.call(tool, args);
    if (answer.error) throw new Error(answer.text);
    return answer.result;
  }
  for (const args of objects) await result("create_game_object", args);
  async function close() {
    await engine.close();
    await editor.quit();
  }
  return { editor, result, close };
}
