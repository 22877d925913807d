// The registers of gemel_subsystem. Generated from rtl/subsystem/registers.toml by `make registers`.
package gemel_subsystem_pkg;
  /* verilator lint_off UNUSEDPARAM */

  localparam int CapabilitiesOffset = 'h8;
  localparam int CapabilitiesKmacShift = 4;
  localparam int CapabilitiesKmacMask = 'h10;
  localparam int CapabilitiesSubsystemShift = 11;
  localparam int CapabilitiesSubsystemMask = 'h800;
  localparam int CapabilitiesHmacShift = 12;
  localparam int CapabilitiesHmacMask = 'h1000;
  localparam int CapabilitiesMaskedShift = 13;
  localparam int CapabilitiesMaskedMask = 'h2000;

  localparam int StatusOffset = 'h10;
  localparam int StatusMatchShift = 5;
  localparam int StatusMatchMask = 'h20;
  localparam int StatusSourceReadyShift = 6;
  localparam int StatusSourceReadyMask = 'h40;
  localparam int StatusTargetReadyShift = 7;
  localparam int StatusTargetReadyMask = 'h80;
  localparam int StatusStarvedShift = 8;
  localparam int StatusStarvedMask = 'h100;

  localparam int ConfigOffset = 'h20;
  localparam int ConfigKeyShift = 12;
  localparam int ConfigKeyMask = 'h3000;
  localparam int ConfigKeyWidth = 2;
  localparam int ConfigHmacShift = 14;
  localparam int ConfigHmacMask = 'h4000;
  localparam int ConfigVerifyShift = 15;
  localparam int ConfigVerifyMask = 'h8000;
  localparam int KeyNone = 0;
  localparam int KeyPort = 1;
  localparam int KeyLoaded = 2;

  localparam int ClaimOffset = 'h60;

  localparam int PortUsesOffset = 'h68;
  localparam int PortUsesSignShift = 0;
  localparam int PortUsesSignMask = 'h1;
  localparam int PortUsesVerifyShift = 1;
  localparam int PortUsesVerifyMask = 'h2;
  localparam int PortUsesEncryptShift = 2;
  localparam int PortUsesEncryptMask = 'h4;
  localparam int PortUsesDecryptShift = 3;
  localparam int PortUsesDecryptMask = 'h8;
  localparam int PortUsesSecureShift = 4;
  localparam int PortUsesSecureMask = 'h10;

  localparam int LoadedUsesOffset = 'h6c;
  localparam int LoadedUsesLockShift = 5;
  localparam int LoadedUsesLockMask = 'h20;

  localparam int CustomBytesOffset = 'h70;

  localparam int SourceOffset = 'h80;
  localparam int SourceWords = 2;

  localparam int SourceBytesOffset = 'h88;

  localparam int SourceLastOffset = 'h8c;

  localparam int TargetOffset = 'h90;
  localparam int TargetWords = 2;

  localparam int TargetBytesOffset = 'h98;

  localparam int CustomOffset = 'ha0;
  localparam int CustomWords = 8;

  localparam int TagOffset = 'hc0;
  localparam int TagWords = 16;

  localparam int LoadedKeyOffset = 'h100;
  localparam int LoadedKeyWords = 12;

  localparam int LoadedMaskOffset = 'h140;
  localparam int LoadedMaskWords = 12;

  /* verilator lint_on UNUSEDPARAM */
endpackage
