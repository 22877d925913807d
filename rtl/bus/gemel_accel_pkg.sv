// The registers of gemel_accel. Generated from rtl/bus/registers.toml by `make registers`.
package gemel_accel_pkg;
  /* verilator lint_off UNUSEDPARAM */

  localparam int IdOffset = 'h0;
  localparam int IdValue = 'h4c4d4547;

  localparam int VersionOffset = 'h4;
  localparam int VersionValue = 'h2;

  localparam int CapabilitiesOffset = 'h8;
  localparam int CapabilitiesLsh256Shift = 0;
  localparam int CapabilitiesLsh256Mask = 'h1;
  localparam int CapabilitiesLsh512Shift = 1;
  localparam int CapabilitiesLsh512Mask = 'h2;
  localparam int CapabilitiesSha3Shift = 2;
  localparam int CapabilitiesSha3Mask = 'h4;
  localparam int CapabilitiesHightShift = 3;
  localparam int CapabilitiesHightMask = 'h8;
  localparam int CapabilitiesSaveStateShift = 8;
  localparam int CapabilitiesSaveStateMask = 'h100;
  localparam int CapabilitiesStreamsShift = 9;
  localparam int CapabilitiesStreamsMask = 'h200;
  localparam int CapabilitiesWideStreamsShift = 10;
  localparam int CapabilitiesWideStreamsMask = 'h400;
  localparam int CapabilitiesSha3ModesShift = 16;
  localparam int CapabilitiesSha3ModesMask = 'hff0000;
  localparam int CapabilitiesSha3ModesWidth = 8;
  localparam int CapabilitiesHightModesShift = 24;
  localparam int CapabilitiesHightModesMask = 'hff000000;
  localparam int CapabilitiesHightModesWidth = 8;

  localparam int CommandOffset = 'hc;
  localparam int CommandStartShift = 0;
  localparam int CommandStartMask = 'h1;
  localparam int CommandAbortShift = 1;
  localparam int CommandAbortMask = 'h2;
  localparam int CommandResetShift = 2;
  localparam int CommandResetMask = 'h4;

  localparam int StatusOffset = 'h10;
  localparam int StatusDoneShift = 0;
  localparam int StatusDoneMask = 'h1;
  localparam int StatusErrorShift = 1;
  localparam int StatusErrorMask = 'h2;
  localparam int StatusInReadyShift = 2;
  localparam int StatusInReadyMask = 'h4;
  localparam int StatusOutValidShift = 3;
  localparam int StatusOutValidMask = 'h8;
  localparam int StatusBusyShift = 4;
  localparam int StatusBusyMask = 'h10;

  localparam int IrqEnableOffset = 'h14;

  localparam int ProgressOffset = 'h18;
  localparam int ProgressInputShift = 0;
  localparam int ProgressInputMask = 'h1;
  localparam int ProgressOutputShift = 1;
  localparam int ProgressOutputMask = 'h2;

  localparam int ConfigOffset = 'h20;
  localparam int ConfigCoreShift = 0;
  localparam int ConfigCoreMask = 'hf;
  localparam int ConfigCoreWidth = 4;
  localparam int ConfigModeShift = 4;
  localparam int ConfigModeMask = 'hf0;
  localparam int ConfigModeWidth = 4;
  localparam int ConfigDecryptShift = 8;
  localparam int ConfigDecryptMask = 'h100;
  localparam int ConfigRestoreShift = 9;
  localparam int ConfigRestoreMask = 'h200;
  localparam int ConfigSaveShift = 10;
  localparam int ConfigSaveMask = 'h400;
  localparam int ConfigStreamShift = 11;
  localparam int ConfigStreamMask = 'h800;
  localparam int CoreLsh256 = 0;
  localparam int CoreLsh512 = 1;
  localparam int CoreSha3 = 2;
  localparam int CoreHight = 3;
  localparam int ModeSha3_224 = 0;
  localparam int ModeSha3_256 = 1;
  localparam int ModeSha3_384 = 2;
  localparam int ModeSha3_512 = 3;
  localparam int ModeShake128 = 4;
  localparam int ModeShake256 = 5;
  localparam int ModeKeccak256 = 6;
  localparam int ModeEcb = 0;
  localparam int ModeCbc = 1;
  localparam int ModeCtr = 2;

  localparam int OutputBitsOffset = 'h24;

  localparam int LastBitsOffset = 'h28;

  localparam int DataInOffset = 'h30;

  localparam int DataLastOffset = 'h34;

  localparam int DataOutOffset = 'h38;

  localparam int KeyOffset = 'h40;
  localparam int KeyWords = 4;

  localparam int IvOffset = 'h50;
  localparam int IvWords = 2;

  /* verilator lint_on UNUSEDPARAM */
endpackage
