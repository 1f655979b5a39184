// The One Ring's second edition on the streaming overlay.

export { cast, round, samples } from "../ring/overlay.js";
