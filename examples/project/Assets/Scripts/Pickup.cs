using UnityEngine;
using UnityEngine.Events;

public class Pickup : MonoBehaviour
{
    public int points = 1;
    public float spinSpeed = 90f;
    public UnityEvent onCollected = new UnityEvent();

    void Update()
    {
        transform.Rotate(0f, spinSpeed * Time.deltaTime, 0f);
    }

    void OnTriggerEnter(Collider other)
    {
        if (!other.transform.root.CompareTag("Player"))
            return;
        onCollected.Invoke();
        gameObject.SetActive(false);
    }
}
