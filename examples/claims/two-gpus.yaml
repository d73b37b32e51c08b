# Two whole GPUs on one node, chosen by an attribute.
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata:
  name: training
  namespace: research
spec:
  devices:
    requests:
    - name: gpus
      exactly:
        deviceClassName: gpu
        count: 2
        selectors:
        - cel:
            expression: device.attributes["gpu.example.com"].model == "small"
