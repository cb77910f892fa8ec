import { authenticate } from "./authenticate.js";
import { clientOf, createLimiter } from "./rate-limit.js";
import { covers } from "./scopes.js";
import { refreshSession } from "./sessions.js";

/** Returns a guard that answers a request with an HTTP status, and the user if there is one. */
export function createGuard(store, config, log = () => {}) {
  const allow = createLimiter(config);

  return function guard(request, needed, now = Date.now()) {
    if (!allow(clientOf(request), now)) return { status: 429 };

    const token = request.headers.authorization?.replace("Bearer ", "");
    if (!token) return { status: config.allowGuests ? 200 : 401 };

    refreshSession(store, token, now);
    const user = authenticate(store, token, now);
    if (!user) {
      log(`rejected token ${token} from ${clientOf(request)}`);
      return { status: 401 };
    }
    return covers(user.scopes, needed) ? { status: 200, user } : { status: 403 };
  };
}
