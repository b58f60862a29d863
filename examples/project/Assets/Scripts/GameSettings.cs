using UnityEngine;

public enum Difficulty
{
    Easy,
    Normal,
    Hard,
}

[CreateAssetMenu(menuName = "Coin Garden/Game Settings")]
public class GameSettings : ScriptableObject
{
    public string title = "Untitled";
    public Difficulty difficulty = Difficulty.Normal;
    public GameObject coinPrefab;
    public string[] levelNames;
}
