// OBS applies its Custom CSS box by adding a <style> to the head, which the content security
// policy makes inert. A stylesheet built by the page's own script does apply.

export function adoptCustomCss() {
  function adopt() {
    document.adoptedStyleSheets = [...document.querySelectorAll("head > style")].map((style) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(style.textContent);
      return sheet;
    });
  }
  adopt();
  new MutationObserver(adopt).observe(document.head, { childList: true });
}
