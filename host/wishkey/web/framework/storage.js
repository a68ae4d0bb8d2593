// The browser's storage. Where cookies are blocked, merely naming it throws, and a full one throws
// on writing; the page then remembers for as long as it is open.

function forgiving(name) {
  const unsaved = new Map();
  return {
    get(key) {
      try {
        return unsaved.get(key) ?? window[name].getItem(key);
      } catch {
        return null;
      }
    },
    set(key, text) {
      try {
        window[name].setItem(key, text);
        unsaved.delete(key);
      } catch {
        unsaved.set(key, text);
      }
    },
  };
}

export const localStore = forgiving("localStorage");
export const sessionStore = forgiving("sessionStorage");
