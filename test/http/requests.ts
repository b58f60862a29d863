import { request } from "node:http";

/** Arguments that keep get_console_logs waiting while an Editor is there. */
export const slowCall = { text: "never logged", waitSeconds: 30 };

/** One request with the server's token. A body that is no string or Buffer is sent as JSON. Any header can be set. */
export function send(server, method, path, body, headers = {}) {
  const payload = typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body);
  const given = Object.entries({ ...server.headers, ...headers }).filter(([, value]) => value !== undefined);
  return new Promise((resolve, reject) => {
    request(server.url + path, { method, headers: Object.fromEntries(given) }, (response) => {
      const chunks = [];
      response.on("data", (chunk) => chunks.push(chunk)).on("error", reject);
      response.on("end", () => {
        const text = Buffer.concat(chunks).toString();
        const isJson = response.headers["content-type"]?.startsWith("application/json");
        resolve({ status: response.statusCode, headers: response.headers, body: isJson ? JSON.parse(text) : text });
      });
    })
      .on("error", reject)
      .end(payload);
  });
}
