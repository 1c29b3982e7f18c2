// Runs first in every page, as WebKit's driver can neither read the console nor preload a script.
{
  // Kept in storage, to outlast the page.
  const keep = (fault) => {
    const faults = JSON.parse(localStorage.getItem("faults") ?? "[]");
    localStorage.setItem("faults", JSON.stringify([...faults, `${fault} on ${location.pathname}`]));
  };
  addEventListener("error", ({ message, filename }) => keep(`error: ${message} in ${filename}`));
  addEventListener("unhandledrejection", ({ reason }) => keep(`rejection: ${reason}`));
  addEventListener("securitypolicyviolation", (event) =>
    keep(`policy: ${event.violatedDirective} blocked ${event.blockedURI}`),
  );
}
