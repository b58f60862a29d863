using System;
using System.Collections.Generic;
using UnityEngine;

public class PlayerController : MonoBehaviour
{
    [Serializable]
    public struct Item
    {
        public string label;
        public int count;
    }

    public float speed = 5f;
    public GameSettings settings;
    public Camera followCamera;
    public Transform hand;

    [SerializeField]
    int lives = 3;

    public List<Item> inventory = new List<Item>();

    public int Lives => lives;

    public void AddLife()
    {
        lives++;
    }

    void Update()
    {
        var direction = new Vector3(Input.GetAxis("Horizontal"), 0f, Input.GetAxis("Vertical"));
        transform.position += direction * (speed * Time.deltaTime);
    }
}
