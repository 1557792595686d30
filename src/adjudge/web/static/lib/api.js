/** Talking to the server. Paths are given without `/api/v1`. */
import { h } from "./dom.js";

export const ROOT = "/api/v1";
const KEPT = "adjudge.master";

export class ApiError extends Error {
  /**
   * @param {number} status 0 when the server cannot be reached
   * @param {{message: string, [key: string]: any}} body
   */
  constructor(status, body) {
    super(body.message);
    this.status = status;
    this.body = body;
  }
}

/** The game master's token, if this browser is theirs. */
export function masterToken() {
  return localStorage.getItem(KEPT);
}

/** @param {string} token the game master's, to keep in this browser */
export function signIn(token) {
  localStorage.setItem(KEPT, token);
}

/**
 * The raw response. A Blob is sent as it is, and any other body as JSON.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {string | null} [token] the game master's unless given
 * @param {AbortSignal} [signal]
 */
export async function request(method, path, body, token = masterToken(), signal) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const raw = body === undefined || body instanceof Blob;
  if (!raw) headers.set("Content-Type", "application/json");
  const response = await fetch(ROOT + path, {
    method,
    headers,
    signal,
    body: raw ? body : JSON.stringify(body),
  }).catch(() => Promise.reject(new ApiError(0, { message: "The server cannot be reached." })));
  if (response.ok) return response;
  throw new ApiError(response.status, await response.json().catch(() => ({ message: response.statusText })));
}

/**
 * The answer as JSON, or an ApiError.
 * @param {Parameters<typeof request>} asked
 * @returns {Promise<any>}
 */
export async function api(...asked) {
  const response = await request(...asked);
  return response.status === 204 ? null : response.json();
}

/**
 * @param {string} path
 * @param {string} filename
 */
export async function download(path, filename) {
  save(await (await request("GET", path)).blob(), filename);
}

/**
 * @param {Blob} content
 * @param {string} filename
 */
export function save(content, filename) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
