# 60Gi of one GPU if there is room, and otherwise two small GPUs. The first choice fits twice
# in the example fleet, so the third such claim gets the second.
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata:
  generateName: flexible-
  namespace: ml
spec:
  devices:
    requests:
    - name: gpu
      firstAvailable:
      - name: large
        deviceClassName: gpu
        capacity:
          requests:
            memory: 60Gi
      - name: small
        deviceClassName: gpu
        count: 2
        selectors:
        - cel:
            expression: device.attributes["gpu.example.com"].model == "small"
