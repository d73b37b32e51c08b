package dev.shareledger.domain.device;

import java.util.Map;

/** A volume as its storage driver knows it. */
public record VolumeId(String driver, String handle) {
  /**
   * The volume plugins that were built into Kubernetes, and the drivers that now stand for them.
   */
  private static final Map<String, String> MIGRATED =
      Map.of(
          "kubernetes.io/aws-ebs", "ebs.csi.aws.com",
          "kubernetes.io/azure-disk", "disk.csi.azure.com",
          "kubernetes.io/azure-file", "file.csi.azure.com",
          "kubernetes.io/cinder", "cinder.csi.openstack.org",
          "kubernetes.io/gce-pd", "pd.csi.storage.gke.io",
          "kubernetes.io/portworx-volume", "pxd.portworx.com",
          "kubernetes.io/vsphere-volume", "csi.vsphere.vmware.com");

  public static String driverOf(String provisioner) {
    return MIGRATED.getOrDefault(provisioner, provisioner);
  }
}
