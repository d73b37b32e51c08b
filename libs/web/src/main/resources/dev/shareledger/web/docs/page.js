// Without validatorUrl: null, the page would send its address to a public validator.
SwaggerUIBundle({ url: "v3/api-docs", dom_id: "#api", deepLinking: true, validatorUrl: null });
