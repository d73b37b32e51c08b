# Each claim made from this gets 20Gi of a GPU, a label, and parameters for the driver.
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata:
  name: worker
  namespace: ml
spec:
  metadata:
    labels:
      role: worker
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: gpu
          capacity:
            requests:
              memory: 20Gi
      config:
      - opaque:
          driver: gpu.example.com
          parameters:
            timeSlice: long
