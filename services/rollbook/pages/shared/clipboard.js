// Copying a link. `navigator.clipboard` needs HTTPS, which a table on a home network does not have.

/** Whether the field's value was copied. If not, it is left selected, to be copied by hand. */
export async function copyField(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Set outright, since a browser copies nothing from a masked field.
    const put = (event) => {
      event.clipboardData.setData("text/plain", field.value);
      event.preventDefault();
    };
    addEventListener("copy", put, { once: true });
    field.select();
    return document.execCommand("copy");
  }
}
