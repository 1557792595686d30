/** Talking to the server, which may be at any path of its host. Paths are given without `api/v1`. */
import { h } from "../ui/dom.js";
import { problemInWords } from "../ui/words.js";

const ROOT = "api/v1";
/** Two tables at two paths of one host share its storage, and must not get each other's tokens. */
const PLACE = new URL(".", location.href).pathname.slice(0, -1);
const [MASTER, SEAT] = [`adjudge.master${PLACE}`, `adjudge.seat${PLACE}`];
const UNREACHED = { message: "The server cannot be reached." };
/** What a proxy answers when the server behind it does not. */
const NO_SERVER = [502, 503, 504];

/**
 * What takes requests to the server. The static site has none: it answers them in the browser, over no network.
 * It can `remember` answers, and `recall` them while its engine starts. Those that are `housed` depend on the
 * house tables, and it forgets them when those may have changed.
 * @type {{
 *   fetch(address: string, options: RequestInit): Promise<Response>,
 *   networked: boolean,
 *   explainServer?(battle: {id: string, title: string}): void,
 *   remember?(key: string, answers: unknown, housed?: boolean): void,
 *   recall?(key: string, housed?: boolean): Promise<any>,
 * }}
 */
export const carrier = { fetch: (address, options) => fetch(address, options), networked: true };

export class ApiError extends Error {
  /**
   * @param {number} status 0 when the server cannot be reached
   * @param {{message: string, [key: string]: any}} body
   */
  constructor(status, body) {
    // A message that names no file is about a form, whose user has never seen its dotted paths.
    const first = body.problems?.[0];
    const isAboutForm = first && body.message.startsWith(first.field.join(".") || first.message);
    super(isAboutForm ? body.problems.map(problemInWords).join("\n") : body.message);
    this.status = status;
    this.body = body;
  }
}

/** The game master's token, if this browser is theirs. */
export function masterToken() {
  return localStorage.getItem(MASTER);
}

/** @param {string} token the game master's, to keep in this browser */
export function signIn(token) {
  localStorage.setItem(MASTER, token);
}

/** @param {string} token a seat's, with which this browser asks for dice and rulings */
export function sitDown(token) {
  localStorage.setItem(SEAT, token);
}

const ownToken = () => masterToken() ?? localStorage.getItem(SEAT);

/**
 * The raw response. A Blob is sent as it is, and any other body as JSON.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {string | null} [token] this browser's own unless given
 * @param {AbortSignal} [signal]
 */
export async function request(method, path, body, token = ownToken(), signal) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const raw = body === undefined || body instanceof Blob;
  if (!raw) headers.set("Content-Type", "application/json");
  const response = await carrier
    .fetch(ROOT + path, { method, headers, signal, body: raw ? body : JSON.stringify(body) })
    .catch(() => Promise.reject(new ApiError(0, UNREACHED)));
  if (response.ok) return response;
  const { status } = response;
  const failure = await response.json().catch(() => null);
  // A token that was replaced must not stand in the way of a seat that this browser has too.
  if (failure && status === 401 && token === masterToken()) localStorage.removeItem(MASTER);
  if (failure?.message) throw new ApiError(status, failure);
  if (NO_SERVER.includes(status)) throw new ApiError(0, UNREACHED);
  throw new ApiError(status, {
    message: `A proxy in front of the server refused this, with HTTP ${status}.`,
  });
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
 * Like `api`, for an answer that opens a screen, and depends only on the release and the house tables.
 * The static site gives the last one again, and does not wait for its engine to start.
 * @type {(method: string, path: string, body?: unknown) => Promise<any>}
 */
export async function opening(method, path, body) {
  const key = JSON.stringify([method, path, body]);
  const recalled = await carrier.recall?.(key, true);
  if (recalled) return recalled;
  const answer = await api(method, path, body);
  carrier.remember?.(key, answer, true);
  return answer;
}

/**
 * The server-sent events in each part of a stream, as it arrives. `more` says that it ends within an event.
 * An EventSource would need the token in its address, which proxies write in their logs.
 * @param {string} path
 * @param {string | null} token
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<{events: {name: string, data: any}[], more: boolean}>}
 */
export async function* stream(path, token, signal) {
  const { body } = await request("GET", path, undefined, token, signal);
  const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const blocks = (unread + part.value).split("\n\n");
    unread = blocks.pop() ?? "";
    yield { events: blocks.map(readEvent), more: unread !== "" };
  }
}

/** @param {string} block */
function readEvent(block) {
  const lines = block.split("\n");
  const field = (/** @type {string} */ key) => lines.find((line) => line.startsWith(key))?.slice(key.length);
  return { name: field("event: ") ?? "message", data: JSON.parse(field("data: ") ?? "null") };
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
