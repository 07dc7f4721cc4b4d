// Requests to the server that gave this page, with the key that came with it.

const token = document.getElementById("key").value; // unlike the address's, it outlasts a restart

/** The address of another page of the server. */
export const pageAddress = (path) => (token ? `${path}?token=${token}` : path);

export async function request(path, method = "GET", body = undefined) {
  const headers = {
    "Content-Type": "application/json",
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The server does not answer. Is byname serve still running?");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  const message =
    response.status === 401
      ? "The server has another token now. Open the address that byname serve printed."
      : (problem.detail ?? `The server failed (${response.status}).`);
  throw Object.assign(new Error(message), { status: response.status });
}

export async function ask(...details) {
  return (await request(...details)).json();
}
