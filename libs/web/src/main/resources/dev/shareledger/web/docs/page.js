window.ui = SwaggerUIBundle({
  url: "v3/api-docs",
  dom_id: "#api",
  deepLinking: true,
  // Each route's roles are extensions.
  showExtensions: true,
  // Otherwise the page would send its address to a public validator.
  validatorUrl: null,
});
